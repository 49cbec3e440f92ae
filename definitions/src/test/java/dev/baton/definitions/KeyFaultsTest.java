package dev.baton.definitions;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KeyFaultsTest extends InFolder {
  @Test
  void everyFaultIsReportedAtOnceWithItsFileLineAndMend() {
    folder
        .write("sql/daily.sql", "SELECT *\nFROM {{ post.posts }}")
        .pipeline(
            """
        zone: Asia/Tokio
        jobs:
          posts_export:
            export: {database: posts, exlude: [drafts]}
          daily:
            needs:
              - posts_export
              - post_export
            sql: {file: sql/daily.sql}
            timeout: 10
          weekly:
            sql: {file: sql/dayly.sql}
            notBefore: 07:00
            cutoff: 06:00
            cutoff: 08:00
        """);

    assertThat(String.join("\n", folder.faults()))
        .isEqualTo(
            """
            p.yaml:2: zone must be a time zone such as Asia/Tokyo or UTC, not "Asia/Tokio". \
            Did you mean "Asia/Tokyo"?
            p.yaml:5: posts_export: export has an unknown key "exlude". Did you mean "exclude"?
            p.yaml:9: daily needs "post_export", which does not exist. Did you mean "posts_export"?
            p.yaml:11: daily: timeout must be a duration from 1ms to 30d, such as 90s, 10m or 1h30m, \
            not "10".
            p.yaml:13: weekly: sql.file "sql/dayly.sql" does not exist. Did you mean "sql/daily.sql"?
            p.yaml:14: weekly: notBefore 07:00 is after its cutoff, 06:00. Each means its first \
            occurrence from midnight, as there is no schedule. Move one of them.
            p.yaml:16: "cutoff" is a duplicate key: it is on line 15 too. Remove or rename one.
            sql/daily.sql:2: daily reads {{ post.posts }}, a table that nothing builds. No export \
            copies the database "post". Did you mean "posts"?\
            """);
  }

  @ParameterizedTest
  @CsvFileSource(
      resources = {"/bad-values.txt", "/bad-meanings.txt"},
      delimiter = '|',
      quoteCharacter = '`')
  void oneMistakeInAJobIsOneFaultOnItsLine(String keys, String message) {
    assertThat(folder.write("q.sql", "SELECT 1").job(keys).fault())
        .startsWith("p.yaml:3: ")
        .contains(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "${base}/x",
        "https://${host}:${port}/{{ job }}",
        "HTTPS://bücher.example/a b?day={{business_date}}",
        "https://user:${password}@example.com",
        "http://[::1]:8080/"
      })
  void acceptsAnyUrlThatAWorkerCanCall(String url) {
    assertThat(folder.job("http: {url: '" + url + "'}").faults()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "http: {url: 'https://me:hunter2@example.com'}",
        "http: {url: 'hunter2'}",
        "http: {url: '${u}', auth: {bearer: 'hunter2/+=='}}",
        "http: {url: '${u}', headers: {X-Key: 'hunter2 {{'}}",
        "http: {url: '${u}', headers: {X-Key: 'hunter2' x}}"
      })
  void noFaultRepeatsWhatMayBeASecret(String keys) {
    assertThat(folder.job(keys).fault()).doesNotContain("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                          | 1: The file is empty
          - a                                         | 1: The pipeline must be a mapping
          name: p                                     | 1: The pipeline must have the key "jobs"
          jobs: {a: {CALL}}                           | 1: The pipeline must have the key "name"
          nmae: p/jobs: {a: {CALL}}                   | Did you mean "name"?
          name: a b/jobs: {a: {CALL}}                 | 1: name must be a name of at most 63
          name: p/zone:\u00A0UTC/jobs: {a: {CALL}}    | a no-break or full-width space
          name: p\u200Bq/jobs: {a: {CALL}}            | not "p<U+200B>q"
          name: p/jobs: {}                            | 2: jobs is empty
          name: p/jobs: [a]                           | 2: jobs must be a mapping of names
          name: p/jobs:/  a:                          | 3: a has no value
          name: p/needs: a/jobs: {a: {CALL}}          | 2: The pipeline has an unknown key "needs"
          name: p/jobs: {a: {CALL}}/---/name: q       | 4: A second document starts here
          name: p/jobs:/\ta: {CALL}                   | Use spaces, not tabs
          name: p/jobs:/  a: {CALL/  b: {CALL}        | 4: This is not valid YAML
          name: p/schedule: */jobs: {a: {CALL}}       | Put quotes round a value that starts with *
          name: p/x-a: &a [*a]/jobs: {a: {CALL}}      | 2: "*a" names no anchor
          name: p/x-a: !include b/jobs: {a: {CALL}}   | 2: The tag "!include"
          name: p/<<: text/jobs: {a: {CALL}}          | << takes a mapping
          name: p/# \007 bell/jobs: {a: {CALL}}       | 2: YAML does not allow the character U+0007
          name: p/cutoff: 06:00/jobs: {a: {CALL}}     | so it must have a zone
          name: p/schedule: 0 1 * * */jobs: {a: {CALL}}          | so it must have a zone
          name: p/zone: UTC/schedule: daily/jobs: {a: {CALL}}    | 3: The schedule "daily" is not
          name: p/jobs:/  a__b: {CALL}                | 3: "a__b" must be a name
          name: p/jobs:/  b_: {CALL}                  | 3: "b_" must be a name
          name: p/jobs:/  P: {CALL}                   | 3: "P" is the pipeline's name
          name: p/jobs:/  As-Of: {CALL}               | is kept for the run's value {{ as_of }}
          name: p/jobs:/  a_b: {CALL}/  A-b: {CALL}   | 4: "A-b" is already the name of the node on line 3
          name: p/jobs:/  a:/    jobs: {a: {CALL}}    | 4: "a" is already the name
          """)
  void oneMistakeInAFileIsOneFault(String lines, String message) {
    assertThat(folder.write("p.yaml", lines.replace('/', '\n')).fault()).contains(message);
  }

  @Test
  void aFileInAnotherEncodingIsRefusedRatherThanMisread() {
    folder.write("q.sql", "SELECT 'café'".getBytes(StandardCharsets.ISO_8859_1));

    assertThat(folder.job("sql: {file: q.sql}").fault()).contains("\"q.sql\" is not UTF-8 text");
  }
}
