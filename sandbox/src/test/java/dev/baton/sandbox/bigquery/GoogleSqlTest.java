package dev.baton.sandbox.bigquery;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.zetasql.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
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
  @MethodSource("answers")
  void googlesOwnImplementationGivesTheseAnswersToo(String sql, String rows) {
    String query = sql.replaceFirst(" ; --.*", "");
    Value answer =
        ZetaSql.over(bigQuery).evaluate("ARRAY(SELECT AS STRUCT * FROM (" + query + "\n))");

    assertThat(
            answer.getElementList().stream()
                .map(row -> texts(row.getFieldList()))
                .collect(joining(" ")))
        .as(sql)
        .isEqualTo(rows);
  }

  @ParameterizedTest
  @MethodSource("errors")
  void refusesWhatItCannotAnswerRightly(String sql, String error) {
    assertThatThrownBy(() -> bigQuery.query(sql)).as(sql).hasMessageContaining(error);
  }

  @Test
  void runsFunctionsThatBigQueryHasAndZetaSqlLacks() {
    assertThat(
            bigQuery.query(
                "SELECT MAX_BY(x, -x), MIN_BY(x, -x), APPROX_COUNT_DISTINCT(x) FROM UNNEST([1, 3]) x"))
        .containsExactly(Map.of("f0_", 1L, "f1_", 3L, "f2_", 2L));
  }

  @Test
  void queriesCannotReadFiles() throws IOException {
    Path file = Files.writeString(folder.resolve("rows.csv"), "a\n1\n");

    assertThatThrownBy(() -> bigQuery.query("SELECT * FROM '" + file + "'"))
        .hasMessageContaining("disabled by configuration");
    assertThatThrownBy(() -> bigQuery.query("SELECT * FROM read_csv('" + file + "')"))
        .hasMessageContaining("does not run the function READ_CSV");
  }

  private static String texts(List<Value> values) {
    return values.stream().map(GoogleSqlTest::text).toList().toString();
  }

  /** As the stand-in's rows print. */
  private static String text(Value value) {
    if (value.isNull()) {
      return value.getType().isArray() ? "[]" : "null";
    }
    return String.valueOf(
        switch (value.getType().getKind()) {
          case TYPE_INT64 -> value.getInt64Value();
          case TYPE_DOUBLE -> value.getDoubleValue();
          case TYPE_NUMERIC -> value.getNumericValue().setScale(9);
          case TYPE_BOOL -> value.getBoolValue();
          case TYPE_DATE -> value.getLocalDateValue();
          case TYPE_DATETIME -> value.getLocalDateTimeValue();
          case TYPE_TIMESTAMP -> Instant.ofEpochMilli(value.getTimestampUnixMicros() / 1000);
          case TYPE_ARRAY -> texts(value.getElementList());
          case TYPE_STRUCT ->
              value.getType().asStruct().getFieldList().stream()
                  .map(f -> f.getName() + "=" + text(value.findFieldByName(f.getName())))
                  .collect(joining(", ", "{", "}"));
          default -> value.getStringValue();
        });
  }

  private static Stream<Arguments> cases(String mark) {
    return Duck.resource("answers.txt")
        .lines()
        .filter(line -> !line.startsWith("#") && line.contains(mark))
        .map(line -> Arguments.of((Object[]) line.split(mark, 2)));
  }
}
