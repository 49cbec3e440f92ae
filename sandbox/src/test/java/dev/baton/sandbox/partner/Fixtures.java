package dev.baton.sandbox.partner;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import dev.baton.activities.job.JobFailure;
import dev.baton.activities.partner.Partner;
import dev.baton.activities.partner.Partners;
import dev.baton.definitions.PipelineFolder;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractStringAssert;
import org.assertj.core.api.Assertions;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

final class Fixtures {
  private Fixtures() {}

  /** The partner {@code acme}, with these settings and then those keys and values. */
  static Partner partner(Map<String, String> settings, String... changes) {
    Map<String, String> all = new HashMap<>(settings);
    for (int i = 0; i < changes.length; i += 2) {
      all.put(changes[i], changes[i + 1]);
    }
    var calendars = new PipelineFolder(Path.of("no-such-folder"));
    return new Partners(Map.of("acme", all), calendars::calendar, List.of()).get("acme");
  }

  static byte[] noise(int size) {
    byte[] bytes = new byte[size];
    new Random(size).nextBytes(bytes);
    return bytes;
  }

  static Supplier<InputStream> source(byte[] bytes) {
    return () -> new ByteArrayInputStream(bytes);
  }

  /** Asserts that the call fails its job in that way, and goes on to the message. */
  static AbstractStringAssert<?> assertFails(JobFailure.Next next, ThrowingCallable call) {
    JobFailure failure = Assertions.catchThrowableOfType(JobFailure.class, call);
    assertThat(failure).as("the failure").isNotNull().hasNoCause();
    assertThat(failure.next()).as(failure.getMessage()).isEqualTo(next);
    return assertThat(failure.getMessage());
  }

  /** Skips the test if the program is missing, except in CI. */
  static String program(String name) {
    return Stream.of((System.getenv("PATH") + ":/usr/sbin").split(":"))
        .map(folder -> Path.of(folder, name).toAbsolutePath())
        .filter(Files::isExecutable)
        .findFirst()
        .map(Path::toString)
        .orElseGet(
            () -> {
              String message = "There is no `" + name + "` on PATH, and this test needs it.";
              assertThat(System.getenv("CI")).as(message).isNotEqualTo("true");
              System.err.println("Skipped. " + message);
              return abort(message);
            });
  }

  /** Runs a program that must succeed, and returns all that it printed. */
  static String run(Path folder, List<String> command) throws IOException, InterruptedException {
    Path log = Files.createTempFile(folder, "", ".log");
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    process.getOutputStream().close();
    int status = process.waitFor();
    String printed = new String(Files.readAllBytes(log), UTF_8);
    assertThat(status).as(printed).isZero();
    return printed;
  }
}
