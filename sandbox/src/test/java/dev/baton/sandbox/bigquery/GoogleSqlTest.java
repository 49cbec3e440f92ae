package dev.baton.sandbox.bigquery;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class GoogleSqlTest {
  @TempDir static Path folder;
  private static BigQueryStandIn bigQuery;

  @BeforeAll
  static void start() {
    bigQuery = new BigQueryStandIn(folder);
  }

  @AfterAll
  static void stop() {
    bigQuery.close();
  }

  static Stream<Arguments> answers() {
    return cases(" => ");
  }

  static Stream<Arguments> errors() {
    return cases(" ! ");
  }

  @ParameterizedTest
  @MethodSource("answers")
  void answersAsGoogleSqlDoes(String sql, String rows) {
    assertThat(
            bigQuery.query(sql).stream().map(row -> row.values().toString()).collect(joining(" ")))
        .as(sql)
        .isEqualTo(rows);
  }

  @ParameterizedTest
  @MethodSource("errors")
  void refusesWhatItCannotAnswerRightly(String sql, String error) {
    assertThatThrownBy(() -> bigQuery.query(sql)).as(sql).hasMessageContaining(error);
  }

  @Test
  void queriesCannotReadFiles() throws IOException {
    Path file = Files.writeString(folder.resolve("rows.csv"), "a\n1\n");

    assertThatThrownBy(() -> bigQuery.query("SELECT * FROM '" + file + "'"))
        .hasMessageContaining("disabled by configuration");
    assertThatThrownBy(() -> bigQuery.query("SELECT * FROM read_csv('" + file + "')"))
        .hasMessageContaining("does not run the function READ_CSV");
  }

  private static Stream<Arguments> cases(String mark) {
    return Duck.resource("answers.txt")
        .lines()
        .filter(line -> !line.startsWith("#") && line.contains(mark))
        .map(line -> Arguments.of((Object[]) line.split(mark, 2)));
  }
}
