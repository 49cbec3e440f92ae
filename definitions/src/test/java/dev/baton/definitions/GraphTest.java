package dev.baton.definitions;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GraphTest extends InFolder {
  @Test
  void tablesBecomeInputsAndNeedsBetweenTheRightSiblings() {
    folder
        .write("daily.sql", "SELECT * FROM {{ Members.Profiles }}, {{ members.audit.log }}")
        .write("totals.sql", "SELECT * FROM {{ DAILY }}")
        .pipeline(
            """
            jobs:
              exports:
                jobs:
                  copy: {export: {database: members}}
              tables:
                jobs:
                  totals: {sql: {file: totals.sql}}
                  inner:
                    jobs:
                      daily: {sql: {file: daily.sql}}
              report:
                needs: [tables, tables]
                http: {url: "${u}/{{ job }}", body: {rows: ["{{ totals }}", "{{ members.x }}"]}}
            """);

    var top = folder.loaded().root().nodes();
    assertThat(top.get(0).needs()).isEmpty();
    assertThat(top.get(1).needs()).containsExactly("exports");
    assertThat(folder.loaded("totals").needs()).containsExactly("inner");
    assertThat(folder.loaded("daily").needs()).isEmpty();
    assertThat(folder.loaded("report").needs()).containsExactly("tables", "exports");
    assertThat(folder.loaded("daily").inputs())
        .isEqualTo(Map.of("members.profiles", "copy", "members.audit.log", "copy"));
    assertThat(folder.loaded("totals").inputs()).isEqualTo(Map.of("daily", "daily"));
    assertThat(folder.loaded("report").inputs())
        .isEqualTo(Map.of("totals", "totals", "members.x", "copy"));
  }

  @Test
  void aCycleIsPrintedWithTheTablesThatImplyIt() {
    folder
        .write("a.sql", "SELECT *\nFROM {{ b }}")
        .write("b.sql", "SELECT 1")
        .pipeline(
            """
        jobs:
          first: {jobs: {a: {sql: {file: a.sql}}}}
          second: {needs: third, jobs: {b: {sql: {file: b.sql}}}}
          third: {needs: first, CALL}
        """);

    assertThat(folder.fault())
        .startsWith(
            "p.yaml:3: These needs form a cycle: first -> second -> third -> first."
                + " first needs second because a reads {{ b }} (a.sql:2).");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a     | These needs form a cycle: a -> a.
          b     | a needs "b", which is not its sibling. Give left needs: [right] instead.
          right | Give left needs: [right] instead.
          left  | one is inside the other
          zzzzz | a needs "zzzzz", which does not exist. Name one of its siblings.
          """)
  void aNodeCanNeedOnlyASibling(String need, String message) {
    folder.pipeline(
        "jobs:\n  left: {jobs: {a: {needs: " + need + ", CALL}}}\n  right: {jobs: {b: {CALL}}}");

    assertThat(folder.fault()).contains(message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          totlas           | a table that nothing builds. Did you mean "totals"?
          totals           | which is the table that it builds
          call             | call is not a sql job
          most             | as in {{ shop.table }}
          shop.secrets     | The include or exclude of most and big leaves it out
          shop.public.SECRETS | leaves it out
          blog.post        | leaves it out. Did you mean "posts"?
          shop.orders      | which most and big could each supply
          shop.a.b.c       | Write {{ database.table }}
          crm.people       | No export copies the database "crm"
          """)
  void aTableMustComeFromExactlyOneOtherJob(String table, String message) {
    assertThat(reading(table).fault())
        .startsWith("q.sql:1: totals reads {{ " + table + " }}")
        .contains(message);
  }

  @ParameterizedTest
  @CsvSource({
    "shop.events,big",
    "shop.users,most",
    "shop.other.secrets,most",
    "blog.public.posts,few"
  })
  void includeAndExcludeDecideWhichExportSuppliesATable(String table, String export) {
    assertThat(reading(table).loaded("totals").inputs()).isEqualTo(Map.of(table, export));
  }

  @Test
  void inANoRowsCheckTheJobsOwnNameIsNotAnInput() {
    folder
        .write("q.sql", "SELECT 1")
        .write("c.sql", "SELECT * FROM {{ a }}, {{ b }}")
        .pipeline(
            """
        jobs:
          a: {sql: {file: q.sql, checks: {noRows: c.sql}}}
          b: {sql: {file: q.sql}}
        """);

    assertThat(folder.loaded("a").inputs()).isEqualTo(Map.of("b", "b"));
    assertThat(folder.loaded("a").needs()).containsExactly("b");
  }

  @Test
  void aFaultyJobCausesNoFaultsInThoseThatUseIt() {
    folder.pipeline(
        """
        jobs:
          a: {sql: {}}
          b: {export: {}}
          c: {needs: a, http: {url: "${u}/{{ a }}/{{ shop.orders }}"}}
        """);

    assertThat(folder.faults()).hasSize(2).allMatch(fault -> fault.contains("must have the key"));
  }

  @Test
  void twoJobsMayNotMoveOneStableName() {
    folder
        .write("q.sql", "SELECT 1")
        .pipeline(
            """
        jobs:
          daily-totals: {sql: {file: q.sql}}
          other: {sql: {file: q.sql, publishAs: p__daily_totals}}
          all: {export: {database: shop}}
          some: {export: {database: shop, include: orders}}
        """);

    assertThat(folder.faults())
        .satisfiesExactly(
            f ->
                assertThat(f)
                    .contains(
                        "4: other publishes as \"p__daily_totals\", and so does daily-totals"),
            f -> assertThat(f).contains("6: some publishes the same views as all"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0 23 * * *   |                  | notBefore: 23:30, cutoff: 02:00  |
          0 23 * * *   |                  | notBefore: 02:00, cutoff: 23:30  | is after its cutoff, 23:30
          0 1 * * *    |                  | notBefore: 00:30, cutoff: 06:00  | from the slot at 01:00
          0 1,13 * * 1 |                  | notBefore: 03:00, cutoff: 14:00  | from the slot at 13:00
          0 1 * * *    |                  | notBefore: 01:00, startBy: 01:00 |
          0 1 * * *    |                  | notBefore: 04:00, startBy: 03:00 | is after its startBy
          0 1 * * *    |                  | startBy: 04:00, cutoff: 03:00    | startBy 04:00 is after its cutoff
          0 1 * * *    | cutoff: 06:00    | notBefore: 07:00                 | after the cutoff of p, 06:00
          0 1 * * *    | notBefore: 07:00 | cutoff: 06:00                    | after the cutoff of a, 06:00
          0 1 * * *    | startBy: 02:00   | notBefore: 03:00                 |
                       |                  | notBefore: 23:30, cutoff: 02:00  | from midnight
          """)
  void timesAreJudgedFromEachSlot(String schedule, String root, String job, String message) {
    folder.pipeline(
        "zone: America/New_York\n%s\n%s\njobs:\n  group: {jobs: {a: {CALL, %s}}}"
            .formatted(
                schedule == null ? "" : "schedule: " + schedule, root == null ? "" : root, job));

    if (message == null) {
      assertThat(folder.faults()).isEmpty();
    } else {
      assertThat(folder.fault()).contains(message);
    }
  }

  private Folder reading(String table) {
    return folder
        .write("q.sql", "SELECT * FROM {{ " + table + " }}")
        .pipeline(
            """
        jobs:
          most: {export: {database: shop, exclude: [secrets, events, users.email]}}
          big: {export: {database: shop, include: [Events, orders], publish: false}}
          few: {export: {database: blog, include: posts}}
          call: {CALL}
          totals: {sql: {file: q.sql}}
        """);
  }
}
