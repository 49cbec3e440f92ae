package dev.baton.sandbox.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.fasterxml.jackson.databind.node.TextNode;
import com.google.api.client.json.gson.GsonFactory;
import com.google.api.client.json.webtoken.JsonWebSignature;
import com.google.auth.oauth2.ServiceAccountCredentials;
import com.google.cloud.NoCredentials;
import dev.baton.activities.http.HttpJob;
import dev.baton.activities.http.IdTokens;
import dev.baton.activities.job.JobContext;
import dev.baton.activities.job.JobFailure;
import dev.baton.activities.job.JobFailure.Next;
import dev.baton.definitions.spec.HttpSpec;
import dev.baton.definitions.spec.Template;
import dev.baton.ledger.Claim;
import dev.baton.ledger.Output;
import dev.baton.sandbox.http.ServiceStandIn.Answer;
import dev.baton.sandbox.http.ServiceStandIn.Call;
import dev.baton.workflows.RunId;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.URI;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HttpJobTest {
  private static final Claim CLAIM = new Claim(RunId.parse("p/2027-01-04T01:00"), "report", 1, 1);
  private static final JobContext CONTEXT =
      (JobContext)
          Proxy.newProxyInstance(
              JobContext.class.getClassLoader(),
              new Class<?>[] {JobContext.class},
              (proxy, method, args) -> method.getName().equals("claim") ? CLAIM : "2027-01-04");
  private static final HttpSpec.Auth GOOGLE = new HttpSpec.Auth(null, true, null);
  private static PrivateKey key;

  @AutoClose private final ServiceStandIn service = ServiceStandIn.start();
  private final Map<String, String> settings =
      new HashMap<>(Map.of("base", service.url() + "/hush", "secret", "hush\n"));
  private IdTokens.Identity identity =
      () -> {
        throw new AssertionError("Looked for credentials that no job asked for.");
      };
  private final HttpJob job =
      new HttpJob(
          name -> Optional.ofNullable(settings.get(name)),
          new IdTokens(() -> identity.find()),
          Clock.fixed(Instant.parse("2027-01-04T01:00:00Z"), ZoneOffset.UTC));

  @BeforeAll
  static void generateKey() throws Exception {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(1024);
    key = generator.generateKeyPair().getPrivate();
  }

  @Test
  void theServiceGetsWhatWasWritten() throws Exception {
    var spec =
        new HttpSpec(
            HttpSpec.Method.PATCH,
            Template.of("${base}/日 次?day={{ business_date }}"),
            Map.of("X-Day", Template.of("{{ business_date }}")),
            TextNode.valueOf("{\"日\": \"{{ business_date }}\"}"),
            new HttpSpec.Auth("secret", false, null));

    Output output = job.run(spec, CONTEXT);

    Call call = service.calls("/hush/日 次").get(0);
    assertThat(call.method()).isEqualTo("PATCH");
    assertThat(call.uri()).hasQuery("day=2027-01-04");
    assertThat(call.body()).isEqualTo("{\"日\": \"2027-01-04\"}");
    assertThat(call.header("X-Day")).isEqualTo("2027-01-04");
    assertThat(call.header("Content-Type")).isEqualTo("application/json");
    assertThat(call.header("Authorization")).isEqualTo("Bearer hush");
    assertThat(call.header("Upgrade")).isNull();
    assertThat(output.summary()).isEqualTo("PATCH " + service.url() + " answered 200");
  }

  @Test
  void aRotatedSecretIsUsedByTheNextAttempt() throws Exception {
    call(new HttpSpec.Auth("secret", false, null));
    settings.put("secret", "new");
    call(new HttpSpec.Auth("secret", false, null));

    assertThat(authorizations()).containsExactly("Bearer hush", "Bearer new");
  }

  @ParameterizedTest
  @CsvSource({
    "302, HALT",
    "307, HALT",
    "400, HALT",
    "401, HALT",
    "404, HALT",
    "407, HALT",
    "409, HALT",
    "408, RETRY",
    "429, RETRY",
    "500, RETRY",
    "503, RETRY"
  })
  void theStatusDecidesAndNothingElseOfTheCallIsShown(int status, Next next) {
    service.script("/hush", new Answer(status, Map.of("Location", "/hush/else"), "hush"));

    JobFailure failure = failure(null);

    assertThat(failure.next()).isEqualTo(next);
    assertThat(failure)
        .hasMessageStartingWith("POST " + service.url() + " answered " + status)
        .hasMessageNotContaining("hush");
    assertThat(failure.getMessage().contains("Redirects")).isEqualTo(status < 400);
    assertThat(service.calls()).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({
    "120, PT2M",
    "'Mon, 04 Jan 2027 01:05:00 GMT', PT5M",
    "'Tue, 05 Jan 2027 01:05:00 GMT', PT1H",
    "99999999999999999999999, PT1H",
    "'Mon, 04 Jan 2027 00:05:00 GMT',",
    "0,",
    "-5,",
    "soon,"
  })
  void retryAfterSetsTheWaitUpToAnHour(String header, Duration wait) {
    service.script("/hush", Answer.of(429).with("Retry-After", header));

    JobFailure failure = failure(null);

    assertThat(failure.next()).isEqualTo(Next.RETRY);
    assertThat(failure.retryWait()).isEqualTo(Optional.ofNullable(wait));
  }

  @Test
  void aLostConnectionIsRetried() {
    service.answer(
        "/hush",
        call -> {
          throw new IllegalStateException("Drops the connection.");
        });
    JobFailure dropped = failure(null);
    service.close();
    JobFailure refused = failure(null);

    assertThat(dropped).hasMessageContaining("ended without").hasMessageNotContaining("hush");
    assertThat(refused).hasMessageContaining("refused").hasMessageNotContaining("hush");
    assertThat(List.of(dropped.next(), refused.next())).containsOnly(Next.RETRY);
  }

  @Test
  void anInterruptEndsTheWait() throws Exception {
    service.hold("/hush");
    FutureTask<Output> attempt = new FutureTask<>(() -> call(null));
    Thread thread = new Thread(attempt);
    thread.start();
    service.awaitCalls("/hush", 1);

    thread.interrupt();

    assertThatThrownBy(() -> attempt.get(30, TimeUnit.SECONDS))
        .hasCauseInstanceOf(InterruptedException.class);
  }

  @Test
  void twoHundredCallsAreOpenAtOnce() throws Exception {
    service.hold("/hush");
    List<FutureTask<Output>> attempts = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      attempts.add(new FutureTask<>(() -> call(null)));
      new Thread(attempts.get(i)).start();
    }

    service.awaitCalls("/hush", 200);
    service.release("/hush");

    for (var attempt : attempts) {
      assertThat(attempt.get().summary()).endsWith("200");
    }
  }

  @Test
  void anIdTokenIsFetchedOncePerAudience() throws Exception {
    useServiceAccount();
    service.script("/token", issued("one"), issued("two"));

    call(GOOGLE);
    call(new HttpSpec.Auth(null, true, Template.of("reports")));
    call(GOOGLE);

    assertThat(authorizations())
        .containsExactly("Bearer " + jwt("one"), "Bearer " + jwt("two"), "Bearer " + jwt("one"));
    assertThat(service.calls("/token"))
        .extracting(HttpJobTest::audience)
        .containsExactly(service.url(), "reports");
  }

  @ParameterizedTest
  @CsvSource({"400, HALT", "502, RETRY"})
  void withoutATokenTheServiceIsNotCalled(int status, Next next) {
    useServiceAccount();
    service.answer("/token", call -> new Answer(status, Map.of(), "hush"));

    JobFailure failure = failure(GOOGLE);

    assertThat(failure.next()).isEqualTo(next);
    assertThat(failure).hasMessageContaining("ID token").hasMessageNotContaining("hush");
    assertThat(service.calls("/hush")).isEmpty();
  }

  @Test
  void credentialsThatCannotIssueTokensHalt() {
    identity = NoCredentials::getInstance;

    assertThat(failure(GOOGLE).next()).isEqualTo(Next.HALT);
  }

  private void useServiceAccount() {
    identity =
        () ->
            ServiceAccountCredentials.newBuilder()
                .setClientEmail("worker@example.test")
                .setPrivateKey(key)
                .setTokenServerUri(URI.create(service.url() + "/token"))
                .build();
  }

  private static Answer issued(String subject) {
    return new Answer(200, Map.of(), "{\"id_token\": \"" + jwt(subject) + "\"}");
  }

  private static String jwt(String subject) {
    Base64.Encoder base64 = Base64.getUrlEncoder().withoutPadding();
    String claims = "{\"sub\": \"" + subject + "\", \"exp\": 9999999999}";
    return "eyJhbGciOiJSUzI1NiJ9." + base64.encodeToString(claims.getBytes(UTF_8)) + ".c2ln";
  }

  private static Object audience(Call call) throws IOException {
    String assertion = call.body().replaceAll(".*assertion=([^&]*).*", "$1");
    return JsonWebSignature.parse(GsonFactory.getDefaultInstance(), assertion)
        .getPayload()
        .get("target_audience");
  }

  private List<String> authorizations() {
    return service.calls("/hush").stream().map(call -> call.header("Authorization")).toList();
  }

  private JobFailure failure(HttpSpec.Auth auth) {
    return catchThrowableOfType(JobFailure.class, () -> call(auth));
  }

  private Output call(HttpSpec.Auth auth) throws InterruptedException {
    Template url = Template.of("${base}?key=${secret}");
    return job.run(new HttpSpec(HttpSpec.Method.POST, url, Map.of(), null, auth), CONTEXT);
  }
}
