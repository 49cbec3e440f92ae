package dev.baton.activities.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.baton.activities.job.JobFailure;
import dev.baton.definitions.spec.HttpSpec;
import dev.baton.definitions.spec.Template;
import dev.baton.ledger.Claim;
import dev.baton.workflows.RunId;
import java.net.http.HttpRequest;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Requests are only built here. Nothing is sent, and no name is looked up. */
class RequestTest {
  private static final RunId RUN = RunId.parse("nightly/2027-01-04T01:00");
  private static final HttpSpec.Auth BEARER = new HttpSpec.Auth("secret", false, null);

  private final Map<String, String> settings =
      new HashMap<>(Map.of("secret", "hush\r\n", "odd", "a&b=\"c\" <é>/+", "limit", "12"));
  private final Values values =
      new Values(name -> Optional.ofNullable(settings.get(name)), name -> RUN.toString());

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          https://h/v1      | ${s}/a                   | https://h/v1/a
          https://h/v1/     | ${s}/a                   | https://h/v1/a
          https://h         | ${s}a                    | https://h/a
          https://h/v1/     | ${s}                     | https://h/v1/
          https://h/a%2Fb   | ${s}:run?x=1             | https://h/a%2Fb:run?x=1
          https://h/v1?k=1  | ${s}/a?x=2               | https://h/v1/a?k=1&x=2
          https://h/v1?k=1  | ${s}&x=2                 | https://h/v1?k=1&x=2
          https://h         | ${s}/{{ run_id }}        | https://h/nightly%2F2027-01-04T01%3A00
          a&b +#?%41        | https://h/?q=${s}        | https://h/?q=a%26b%20%2B%23%3F%2541
          {{ run_id }}      | https://h/${s}           | https://h/%7B%7B%20run_id%20%7D%7D
          h:8443            | https://${s}/a           | https://h:8443/a
          -                 | https://h/a b/é?q=[5%]#f | https://h/a%20b/%C3%A9?q=%5B5%25%5D
          -                 | HTTPS://bücher.test:8/   | https://xn--bcher-kva.test:8/
          -                 | http://[::1]:8/a         | http://[::1]:8/a
          """)
  void aUrlIsJoinedToItsBaseAndEscaped(String setting, String url, String expected) {
    settings.put("s", setting);

    assertThat(build(url, Map.of(), null).uri()).hasToString(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "hush.test/a, ${s}/b",
    "ftp://hush.test, ${s}",
    "https://hush_1, ${s}",
    "https://hush:99999, ${s}",
    "hush.test/, https://${s}.example.test"
  })
  void aBadUrlNamesItsSettingButNotTheValue(String setting, String url) {
    settings.put("s", setting);

    assertHalts(() -> build(url, Map.of(), null), "Check it and ${s}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          application/json                  | {"a\\"":"x${odd}"}   | {"a\\"":"xa&b=\\"c\\" <é>/+"}
          application/ld+json;charset=UTF-8 | [${limit},${secret}] | [12,"hush"]
          application/x-www-form-urlencoded | q=${odd}             | q=a%26b%3D%22c%22+%3C%C3%A9%3E%2F%2B
          text/xml                          | <a>${odd}</a>        | <a>a&amp;b=&quot;c&quot; &lt;é&gt;/+</a>
          application/soap+xml              | <![CDATA[${odd}]]>   | <![CDATA[a&b="c" <é>/+]]>
          text/plain                        | {"${odd}             | {"a&b="c" <é>/+
          """)
  void aTextBodyIsEscapedForItsContentType(String type, String body, String expected) {
    assertThat(Body.of(TextNode.valueOf(body), type, values)).isEqualTo(new Body(type, expected));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {"a":"${odd}"}  | application/json          | {"a":"a&b=\\"c\\" <é>/+"}
          [${limit}] done | text/plain; charset=utf-8 | [12] done
          ${odd}          | text/plain; charset=utf-8 | a&b="c" <é>/+
          """)
  void textWithNoContentTypeIsJsonOnlyIfItReadsAsJson(String body, String type, String expected) {
    assertThat(Body.of(TextNode.valueOf(body), null, values)).isEqualTo(new Body(type, expected));
  }

  @Test
  void aMappingIsJsonOrAForm() throws Exception {
    JsonNode body = new ObjectMapper().readTree("{\"k${limit}\": [\"\\\"${limit}\", 1.5, true]}");

    assertThat(Body.of(body, null, values))
        .isEqualTo(new Body("application/json", "{\"k12\":[\"\\\"12\",1.5,true]}"));
    assertThat(Body.of(body, "application/x-www-form-urlencoded", values).text())
        .isEqualTo("k12=%2212&k12=1.5&k12=true");
  }

  @Test
  void aBodyThatWouldBeMisreadHalts() throws Exception {
    JsonNode nested = new ObjectMapper().readTree("{\"a\": {\"b\": 1}}");

    assertHalts(() -> Body.of(TextNode.valueOf("{a: ${secret}}"), null, values), "not valid JSON");
    assertHalts(() -> Body.of(TextNode.valueOf("é"), "text/csv; charset=sjis", values), "UTF-8");
    assertHalts(() -> Body.of(nested, "application/x-www-form-urlencoded", values), "Flatten");
  }

  @ParameterizedTest
  @CsvSource({"X-A, 'hush\nX-B: 1'", "X-A, hushé", "Host, hush", "X A, hush"})
  void aHeaderThatCannotBeSentHaltsWithItsName(String name, String value) {
    settings.put("s", value);

    assertHalts(() -> build("https://h", Map.of(name, Template.of("${s}")), null), name);
  }

  @Test
  void aMissingOrEmptySettingHaltsWithItsName() {
    settings.put("secret", "\n");

    assertHalts(() -> build("${reports.url}/a", Map.of(), null), "no setting \"reports.url\"");
    assertHalts(() -> build("https://h", Map.of(), BEARER), "\"secret\" is empty");
  }

  @Test
  void aLoginInTheUrlBecomesBasicAuth() {
    HttpRequest request = build("https://me:p%40+${secret}@h/a", Map.of(), null);

    assertThat(request.uri()).hasToString("https://h/a");
    assertThat(request.headers().firstValue("Authorization")).hasValue("Basic bWU6cEAraHVzaA==");
    assertHalts(() -> build("https://me:hush@h", Map.of(), BEARER), "Keep only one");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "https://a.test",
        "http://127.0.0.1:8",
        "http://[::1]",
        "http://reports",
        "http://reports.prod.svc",
        "http://reports.prod.svc.cluster.local.",
        "http://reports.internal"
      })
  void aSecretGoesOverTlsOrStaysInTheCluster(String url) {
    assertThat(build(url, Map.of(), BEARER).headers().firstValue("Authorization"))
        .hasValue("Bearer hush");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.test", "127.0.0.1.a.test", "a.svc.test", "192.0.2.1"})
  void noSecretGoesElsewhereOverPlainHttp(String host) {
    settings.put("host", host);
    settings.put("base", "http://" + host);
    assertThat(build("http://${host}/{{ job }}", Map.of(), null).uri()).hasHost(host);
    assertThat(build("${base}/a", Map.of(), null).uri()).hasHost(host);

    assertHalts(() -> build("${base}", Map.of(), BEARER), "unencrypted");
    assertHalts(() -> build("http://me:hush@${host}", Map.of(), null), "unencrypted");
    assertHalts(() -> build("${base}", Map.of("cookie", Template.of("a")), null), "unencrypted");
    assertHalts(() -> build("${base}?key=${secret}", Map.of(), null), "unencrypted");
  }

  @Test
  void theKeyDependsOnRunJobAndGenerationAlone() {
    assertThat(key(new Claim(RUN, "report", 1, 1)))
        .isEqualTo("975de605-a296-3287-87b6-10b0e41ee652")
        .isEqualTo(key(new Claim(RUN, "report", 1, 2)))
        .isNotIn(
            key(new Claim(RUN, "report", 2, 1)),
            key(new Claim(RUN, "other", 1, 1)),
            key(new Claim(RunId.parse("nightly/2027-01-05T01:00"), "report", 1, 1)));
  }

  private String key(Claim claim) {
    var spec = new HttpSpec(HttpSpec.Method.GET, Template.of("https://h"), Map.of(), null, null);
    HttpRequest request = Request.of(spec, claim, values, audience -> "").http();
    return request.headers().firstValue("Idempotency-Key").orElseThrow();
  }

  private HttpRequest build(String url, Map<String, Template> headers, HttpSpec.Auth auth) {
    var spec = new HttpSpec(HttpSpec.Method.POST, Template.of(url), headers, null, auth);
    return Request.of(spec, new Claim(RUN, "report", 1, 1), values, audience -> "").http();
  }

  private static void assertHalts(ThrowingCallable call, String advice) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            JobFailure.class, failure -> assertThat(failure.next()).isEqualTo(JobFailure.Next.HALT))
        .hasMessageContaining(advice)
        .hasMessageNotContaining("hush");
  }
}
