package dev.baton.starter.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class ValidateAndPlanTest {
  @TempDir Path dir;
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();

  @BeforeEach
  void writePipeline() throws IOException {
    Files.writeString(dir.resolve("q.sql"), "SELECT * FROM {{ shop.orders }}");
    Files.writeString(
        dir.resolve("nightly.yaml"),
        """
        name: nightly
        zone: Asia/Tokyo
        schedule: 0 1 * * *
        cutoff: 06:00
        jobs:
          end: {http: {url: "${u}/{{ day-totals }}"}, notBefore: 03:00}
          tables:
            parallelism: 1
            jobs:
              day-totals: {sql: {file: q.sql}}
              copy: {export: {database: shop}}
        """);
  }

  @Test
  void validatePassesAGoodFolder() {
    assertThat(run(new ValidateCommand(), dir.toString())).isZero();
    assertThat(out).hasToString("ok nightly: 3 jobs\n");
    assertThat(err).hasToString("");
  }

  @Test
  void validateListsFaultsAndExitsWithOne() throws IOException {
    Path bad = Files.writeString(dir.resolve("bad.yml"), "name: bad\njobs: {}\nzone: Mars");

    assertThat(run(new ValidateCommand(), dir.toString())).isEqualTo(1);
    assertThat(out).hasToString("ok nightly: 3 jobs\n");
    assertThat(err.toString())
        .startsWith(bad + ":2: jobs is empty")
        .contains(bad + ":3: zone")
        .endsWith("2 faults.\n");
  }

  @Test
  void planListsEachNodeAfterThoseItNeeds() {
    assertThat(run(new PlanCommand(), "nightly", "--pipelines", dir.toString())).isZero();
    assertThat(out)
        .hasToString(
            """
            nightly         "0 1 * * *" in Asia/Tokyo; cutoff 06:00
              tables        conductor; 1 at a time
                copy        export
                day-totals  sql; needs copy
              end           http; needs tables; notBefore 03:00
            """);
  }

  @ParameterizedTest
  @ValueSource(strings = {"--mermaid", "--format=mermaid"})
  void planDrawsMermaidWhateverTheNodesAreCalled(String option) {
    assertThat(run(new PlanCommand(), "nightly", "--pipelines", dir.toString(), option)).isZero();
    assertThat(out)
        .hasToString(
            """
            flowchart LR
              subgraph n_nightly["nightly (cutoff 06:00)"]
                n_end["end<br>http; notBefore 03:00"]
                subgraph n_tables["tables (1 at a time)"]
                  n_day_totals["day-totals<br>sql"]
                  n_copy["copy<br>export"]
                  n_copy --> n_day_totals
                end
                n_tables --> n_end
              end
            """);
  }

  private int run(Object command, String... args) {
    return new CommandLine(command)
        .setOut(new PrintWriter(out))
        .setErr(new PrintWriter(err))
        .execute(args);
  }
}
