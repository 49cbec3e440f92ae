package dev.baton.definitions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.definitions.spec.SqlFile;
import dev.baton.definitions.spec.Template;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlFilesTest extends InFolder {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "-- {{ old }} isn't @used; ${here}\nSELECT 1",
        "# {{ old }}\nselect 1 /* {{ as_of }};\n @x */",
        "SELECT '{{ old }}', \"a;b\", 'me@example.com', 'costs ${amount}', ''",
        "SELECT 'it\\'s {{ old }}', r'\\d{{2}}', '\\\\'",
        "SELECT '''two\nlines, it's {{ old }}''', \"\"\"\";\" \"\"\"",
        "(SELECT @as_of, @Business_Date, @@time_zone, `a;'b`);\n-- the end",
        "WITH t AS (SELECT 1) FROM t |> SELECT *"
      })
  void commentsAndStringsAreJustText(String sql) {
    assertThat(withQuery(sql).loaded("a").inputs()).isEmpty();
  }

  @Test
  void partsCanBePutInsideAnotherQuery() {
    String sql = "SELECT '--{{ a }}' FROM {{\u00A0b}}, `{{ c.d }}` -- {{ e }}\nLIMIT 1; -- the end";

    assertThat(new SqlFile("q.sql", new Template(sql)).parts())
        .containsExactly(
            new Template.Text("SELECT '--{{ a }}' FROM "),
            new Template.Value("b"),
            new Template.Text(", "),
            new Template.Value("c.d"),
            new Template.Text(" -- {{ e }}\nLIMIT 1"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          ;                                 | 1: The file is empty of SQL
          SELECT 1; SELECT 2                | 2: A second statement starts here
          CREATE TABLE t AS SELECT 1        | 2: The file must hold one query
          SELECT {{ as_of }}                | 2: {{ as_of }} is not filled in SQL. Write @as_of
          SELECT '{{business_date}} 00:00'  | Write @business_date, without quotes
          SELECT {{ run_id }}               | the parameters @as_of and @business_date
          SELECT ${limit}                   | 2: A ${setting} is not filled in SQL
          SELECT '${region}'                | 2: A ${setting} is not filled in SQL
          SELECT * FROM `${project}.d.t`    | 2: A ${setting} is not filled in SQL
          SELECT @busines_date              | is not a parameter. Did you mean "@business_date"?
          SELECT * FROM {{ a b }}           | 2: {{ must open a whole table's name
          SELECT * FROM {{ a }              | 2: {{ must open a whole table's name
          SELECT * FROM `p.{{ a }}`         | 2: {{ must open a whole table's name
          SELECT 'open FROM {{ a }}         | 2: A comment, string or quoted name starts here
          SELECT 1 /* open                  | 2: A comment, string or quoted name starts here
          """)
  void oneMistakeInAQueryIsOneFaultOnItsLine(String sql, String message) {
    assertThat(withQuery("-- A query.\n" + sql).fault()).startsWith("q.sql:").contains(message);
  }

  @Test
  void aStringAsLongAsTheLimitAllowsIsRead() {
    assertThat(withQuery("SELECT '" + "\\n".repeat(500_000) + "'").faults()).isEmpty();
  }

  @Test
  void aPathStartsAtItsYamlFileAndMayGoAnywhereInTheFolder() {
    folder.write("shared/q.sql", "SELECT 1");
    folder.write("team/p.yaml", "name: p\njobs: {a: {sql: {file: ../shared/q.sql}}}");

    assertThat(folder.faults()).isEmpty();
  }

  @Test
  void aPathMayNotLeaveTheFolder() throws IOException {
    Path outside = Files.writeString(temp.resolve("outside.sql"), "SELECT 1");

    assertThat(folder.job("sql: {file: ../outside.sql}").fault()).contains("stays inside");
    assertThat(folder.job("sql: {file: " + outside + "}").fault()).contains("stays inside");
    Files.createSymbolicLink(folder.dir().resolve("q.sql"), outside);
    assertThat(folder.job("sql: {file: q.sql}").fault()).contains("is a link out of");
  }

  private Folder withQuery(String sql) {
    return folder.write("q.sql", sql).job("sql: {file: q.sql}");
  }
}
