package dev.baton.definitions;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CompileKeysTest extends InFolder {
  private static final String COMPILE = "compile: {partner: us, earnings: q.sql, payees: q.sql}";

  @Test
  void itsParametersAreNotThoseOfOtherJobsEvenInTheSameFile() {
    folder.write("q.sql", "SELECT @since, @partner, @currency, @as_of");
    assertThat(folder.job(COMPILE).faults()).isEmpty();

    assertThat(folder.pipeline("jobs:\n  a: {" + COMPILE + "}\n  b: {sql: {file: q.sql}}").faults())
        .hasSize(3)
        .allMatch(fault -> fault.contains("is not a parameter"));
  }

  @Test
  void twoJobsForOnePartnerAreAFaultInOnePipelineOrTwo() {
    folder.write("q.sql", "SELECT 1");
    assertThat(folder.pipeline("jobs:\n  a: {" + COMPILE + "}\n  b: {" + COMPILE + "}").fault())
        .startsWith("p.yaml:4: b compiles for the partner \"us\", and so does a (p.yaml:3).");

    folder.job(COMPILE).write("r.yaml", "name: r\njobs: {b: {" + COMPILE + "}}");
    assertThat(folder.faults()).hasSize(2).allMatch(fault -> fault.contains("UNION ALL"));
  }
}
