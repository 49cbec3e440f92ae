package dev.baton.definitions;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.definitions.spec.ExportSpec;
import dev.baton.definitions.spec.HttpSpec;
import dev.baton.definitions.spec.Kind;
import dev.baton.definitions.spec.Specs;
import dev.baton.definitions.spec.SqlFile;
import dev.baton.definitions.spec.SqlSpec;
import dev.baton.definitions.spec.Template;
import dev.baton.workflows.Retry;
import java.nio.charset.Charset;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoadingTest extends InFolder {
  @Test
  void keysThatAreLeftOutTakeTheirDefaults() {
    folder
        .write("q.sql", "SELECT 1")
        .pipeline(
            """
        jobs:
          copy: {export: {database: members}}
          build: {sql: {file: q.sql}}
          get: {CALL}
          post: {http: {url: "${reports.url}", body: hello}}
        """);

    assertThat(folder.loaded().timetable().zone()).isEqualTo(ZoneId.of("UTC"));
    assertThat(folder.loaded().root().parallelism()).isEqualTo(Node.Conductor.MAX_NODES);
    var export =
        new ExportSpec("members", List.of(), List.of(), ExportSpec.Priority.LOW, false, true);
    assertThat(folder.loaded("copy"))
        .isEqualTo(
            new Node.Job(
                "copy",
                List.of(),
                Times.NONE,
                Map.of(),
                ofHours(2),
                Retry.DEFAULT,
                export,
                Map.of(),
                Gates.NONE));
    var query = new SqlFile("q.sql", new Template("SELECT 1"));
    assertThat(folder.loaded("build").spec())
        .isEqualTo(new SqlSpec(query, SqlSpec.Checks.NONE, SqlSpec.Publish.VIEW, null, null));
    assertThat(((HttpSpec) folder.loaded("get").spec()).method()).isEqualTo(HttpSpec.Method.GET);
    assertThat(((HttpSpec) folder.loaded("post").spec()).method()).isEqualTo(HttpSpec.Method.POST);
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void filesSavedOnWindowsJustWork(String encoding) {
    Charset charset = Charset.forName(encoding);
    folder
        .write(
            "P.YML",
            "\uFEFFname: p\r\njobs:\r\n  a:\r\n    sql: {file: q.sql}\r\n".getBytes(charset))
        .write("q.sql", "\uFEFFSELECT\r\n'é'\r\n".getBytes(charset));

    assertThat(((SqlSpec) folder.loaded("a").spec()).file().text().source())
        .isEqualTo("SELECT\n'é'\n");
  }

  @Test
  void wordsAndTimesThatOlderYamlWouldConvertStayAsTyped() {
    folder.pipeline(
        """
        zone: Europe/Oslo
        cutoff: 06:00
        jobs:
          no: {CALL, notBefore: 5:30, tags: {country: NO, version: 1.10}}
          007: {CALL, needs: no}
        """);

    assertThat(folder.loaded().root().times().cutoff()).isEqualTo(LocalTime.of(6, 0));
    assertThat(folder.loaded("no").times().notBefore()).isEqualTo(LocalTime.of(5, 30));
    assertThat(folder.loaded("no").tags()).isEqualTo(Map.of("country", "NO", "version", "1.10"));
    assertThat(folder.loaded("007").needs()).containsExactly("no");
  }

  @Test
  void ownKeysBeatMergedOnesAndEarlierMergesBeatLaterOnes() {
    folder.pipeline(
        """
        x-quick: &quick {timeout: 1m, tags: {from: quick}}
        x-slow: &slow {timeout: 1h, tags: {from: slow}, CALL}
        jobs:
          a: {timeout: 5m, <<: [*quick, *slow]}
          b: *slow
        ---
        """);

    assertThat(folder.loaded("a").timeout()).isEqualTo(ofMinutes(5));
    assertThat(folder.loaded("a").tags()).isEqualTo(Map.of("from", "quick"));
    assertThat(folder.loaded("b").timeout()).isEqualTo(ofHours(1));
  }

  @Test
  void jobsInheritTimeoutRetryAndTagsKeyByKey() {
    folder.pipeline(
        """
        timeout: 1h
        retry: {attempts: 9, doublings: 0}
        tags: {team: data, tier: low}
        jobs:
          group:
            timeout: 20m
            retry: {backoff: 10m}
            jobs:
              inner: {CALL, retry: {attempts: 2}, tags: {tier: high}}
          outer: {CALL, retry: {maxBackoff: 2s}}
        """);

    assertThat(folder.loaded("inner").timeout()).isEqualTo(ofMinutes(20));
    assertThat(folder.loaded("inner").retry())
        .isEqualTo(new Retry(2, ofMinutes(10), ofMinutes(10), 0));
    assertThat(folder.loaded("inner").tags()).isEqualTo(Map.of("team", "data", "tier", "high"));
    assertThat(folder.loaded("outer").timeout()).isEqualTo(ofHours(1));
    assertThat(folder.loaded("outer").retry())
        .isEqualTo(new Retry(9, ofSeconds(2), ofSeconds(2), 0));
  }

  @ParameterizedTest
  @CsvSource({"90s,PT90S", "10m,PT10M", "1h30m,PT90M", "1h 30m,PT90M", "2d,PT48H", "250ms,PT0.25S"})
  void readsDurations(String text, Duration expected) {
    assertThat(folder.job("CALL, timeout: " + text).loaded("a").timeout()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({"100GB,100000000000", "1.5 tb,1500000000000", "2GiB,2147483648", "12345,12345"})
  void readsSizes(String text, long expected) {
    folder.write("q.sql", "SELECT 1").job("sql: {file: q.sql, maxBytesBilled: " + text + "}");

    assertThat(((SqlSpec) folder.loaded("a").spec()).maxBytesBilled()).isEqualTo(expected);
  }

  @Test
  void aRequestIsStoredWithItsValuesAsWritten() {
    folder.pipeline(
        """
        jobs:
          a:
            http:
              method: Put
              url: "${u}"
              headers: {X-B: 2, X-A: "{{ job }}"}
              auth: {bearer: "${reports.token}"}
              body: {zip: 007, rate: 1.10, id: 12345678901234567890, ok: true, on: no, n: '1', gone: ~}
        """);

    assertThat(Specs.toJson(folder.loaded("a").spec()))
        .isEqualTo(
            """
            {"method":"PUT","url":"${u}","headers":{"X-A":"{{ job }}","X-B":"2"},\
            "body":{"zip":"007","rate":1.10,"id":12345678901234567890,"ok":true,"on":"no","n":"1",\
            "gone":null},"auth":{"bearer":"reports.token","googleIdToken":false}}\
            """);
  }

  @Test
  void everyKindOfSpecComesBackFromItsJsonUnchanged() {
    folder
        .write("q.sql", "SELECT 1")
        .pipeline(
            """
        jobs:
          a: {export: {database: d, include: t, exclude: t.c, priority: high, dataBoost: true}}
          b: {sql: {file: q.sql, publishAs: x, checks: {unique: id, minRows: 3, noRows: q.sql}}}
          c: {CALL}
          d: {http: {url: "${u}", body: [1.50, 3000000000], auth: {googleIdToken: true, audience: x}}}
          e: {custom: {bean: mine, with: {day: "{{ business_date }}"}, reads: b, buildsTable: true}}
          f: {compile: {partner: bank, earnings: q.sql, payees: q.sql, lookback: 3d}}
          g: {file: {partner: bank}}
          h: {file: {partner: bank, format: csv, query: q.sql, name: "r-{{ business_date }}.csv"}}
          i: {send: {partner: bank}}
          j: {receive: {partner: bank}}
          k: {receive: {partner: bank, format: csv, expect: "*.csv", columns: {fee: numeric}}}
        """);

    List<Node.Job> jobs = folder.loaded().jobs();
    assertThat(jobs).extracting(job -> Kind.of(job.spec())).contains(Kind.values());
    for (Node.Job job : jobs) {
      String json = Specs.toJson(job.spec());
      assertThat(Specs.fromJson(Kind.of(job.spec()), json)).isEqualTo(job.spec());
      assertThat(Specs.toJson(Specs.fromJson(Kind.of(job.spec()), json))).isEqualTo(json);
    }
  }

  @Test
  void quotedBracesInATemplateAreText() {
    folder.job("http: {url: '${u}', body: \"{{ '{{' }}x}} {{ '${' }}y}\"}");

    var body = new Template(((HttpSpec) folder.loaded("a").spec()).body().asText());
    assertThat(
            body.parts().stream()
                .map(part -> ((Template.Text) part).text())
                .reduce("", String::concat))
        .isEqualTo("{{x}} ${y}");
  }
}
