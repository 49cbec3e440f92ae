package dev.baton.starter.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectTest {
  private static final Path SAMPLES =
      Path.of(System.getProperty("baton.root"), "../shared/bank-files");
  private static final String RETURNS =
      """
      0                 01NAB       MARKET                    123456DE RETURNS  060127
      2083-047  55500013500000012345CORNER SHOP                     P17               062-000 87654321MARKET          05123456
      7999-999            000001234500000123450000000000                        000001
      """;

  @TempDir Path dir;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @Test
  void summarisesAFileWithMaskedAccounts() throws IOException {
    assertThat(inspect(file(RETURNS))).isZero();
    assertThat(out)
        .hasToString(
            """
            Format   aba return
            Entries  1
            Total    123.45 AUD
            Codes    3
            Meaning  1 returned

              meaning=returned  code=3  reference=P17  amount=123.45 AUD  date=2027-01-06  account=****4321
            """);
  }

  @Test
  void jsonHasTheFiguresAndTheFaults() throws IOException {
    inspect(file(RETURNS.replace("  000001\n", "  000002\n")), "--json");

    JsonNode json = new ObjectMapper().readTree(out.toString());
    assertThat(json.get("totalMinor").longValue()).isEqualTo(12345);
    assertThat(json.at("/faults/0").asText())
        .isEqualTo("Record 3 states a count of 2, but the file has 1.");
    assertThat(out.toString()).doesNotContain("87654321", "5550001");
  }

  @Test
  void aFileCutShortExitsWithOne() throws IOException {
    assertThat(inspect(file(RETURNS.substring(0, RETURNS.indexOf("7999"))))).isEqualTo(1);
    assertThat(out.toString()).contains("Fault    The file has no trailer");
  }

  @Test
  void anUnknownOrMissingFileIsRefused() throws IOException {
    assertThat(inspect(file("hello"))).isEqualTo(2);
    assertThat(inspect(dir.resolve("absent"))).isEqualTo(2);
    assertThat(inspect(dir)).isEqualTo(2);
    assertThat(err.toString())
        .contains("does not start like NACHA", "absent does not exist", "cannot be read");
  }

  @Test
  void everyPublicSampleGivesItsKnownFigures() throws IOException {
    assumeTrue(Files.isDirectory(SAMPLES), "The samples are not at " + SAMPLES);
    List<String> rows = Files.readAllLines(SAMPLES.resolve("EXPECTED.tsv"));

    assertThat(rows.subList(1, rows.size()))
        .isNotEmpty()
        .allSatisfy(
            row -> {
              List<String> expected = List.of(row.split("\t", -1));
              out.getBuffer().setLength(0);
              int exit = inspect(SAMPLES.resolve(expected.get(0)), "--json");
              JsonNode json = new ObjectMapper().readTree(out.toString());

              assertThat(
                      Stream.of("format", "entries", "totalMinor", "codes")
                          .map(key -> json.path(key).asText()))
                  .containsExactlyElementsOf(expected.subList(1, 5));
              if (expected.get(5).startsWith("valid")) {
                assertThat(exit).isZero();
              }
              if (row.matches(".*(disagrees|no file).*")) {
                assertThat(json.get("faults")).isNotEmpty();
              }
            });
  }

  private Path file(String text) throws IOException {
    return Files.writeString(dir.resolve("file"), text);
  }

  private int inspect(Path file, String... options) {
    try (Connections connections = new Connections(Map.of())) {
      return Cli.commandLine(connections)
          .setOut(new PrintWriter(out))
          .setErr(new PrintWriter(err))
          .execute(
              Stream.concat(Stream.of("inspect", file.toString()), Stream.of(options))
                  .toArray(String[]::new));
    }
  }
}
