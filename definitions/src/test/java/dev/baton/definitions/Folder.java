package dev.baton.definitions;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A folder of pipelines for one test. */
record Folder(Path dir) {
  /** A job that is right, for tests that are about something else. */
  static final String CALL = "http: {url: 'http://127.0.0.1/'}";

  Folder write(String file, String text) {
    return write(file, text.replace("CALL", CALL).getBytes(StandardCharsets.UTF_8));
  }

  Folder write(String file, byte[] bytes) {
    try {
      Files.createDirectories(dir.resolve(file).getParent());
      Files.write(dir.resolve(file), bytes);
      return this;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes the pipeline p, with its name on line 1. */
  Folder pipeline(String rest) {
    return write("p.yaml", "name: p\n" + rest);
  }

  /** Writes the pipeline p with one job, a, on line 3. */
  Folder job(String keys) {
    return pipeline("jobs:\n  a: {" + keys + "}\n");
  }

  List<String> faults() {
    return new PipelineFolder(dir)
        .load().faults().stream().map(f -> f.toString().replace(dir + "/", "")).toList();
  }

  String fault() {
    List<String> faults = faults();
    assertThat(faults).hasSize(1);
    return faults.get(0);
  }

  Pipeline loaded() {
    return new PipelineFolder(dir).find("p");
  }

  Node.Job loaded(String job) {
    return loaded().jobs().stream().filter(j -> j.name().equals(job)).findFirst().orElseThrow();
  }
}
