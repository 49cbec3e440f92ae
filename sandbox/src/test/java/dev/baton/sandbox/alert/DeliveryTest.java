package dev.baton.sandbox.alert;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.activities.alert.Courier;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.sandbox.Loopback;
import dev.baton.sandbox.http.ServiceStandIn.Answer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Order, retries, rate limits and grouping. */
class DeliveryTest extends DeliveryCase {
  @Test
  void aChannelThatWasDownGetsEveryAlertOnceWithPagesFirst() {
    worker(HOOK, "up.webhook=URL/up");
    service.fail("/hook", 503);
    outbox.raise(news("first"));
    outbox.raise(news("second"));
    tick();
    outbox.raise(Alert.of(Event.RETRYING, RUN, "warned", ""));
    outbox.raise(halt("paged"));
    tick(3, ofMinutes(1));
    assertThat(sent("/up", "/job")).containsExactly("first", "second", "paged", "warned");

    service.reset();
    tick(3, ofMinutes(1));

    assertThat(sent("/hook", "/job")).containsExactly("paged", "warned", "first", "second");
  }

  @Test
  void theWaitDoublesUpToAMinuteAndTheOtherChannelsHearOfIt() {
    worker(HOOK, "up.webhook=URL/up");
    service.fail("/hook", 404);
    outbox.raise(news("a"));
    tick();
    for (int seconds : List.of(1, 2, 4, 8, 16, 32, 60, 60, 60)) {
      int tries = service.calls("/hook").size();
      tick(1, ofSeconds(seconds).minusMillis(1));
      assertThat(service.calls("/hook")).hasSize(tries);
      tick(1, Duration.ofMillis(1));
      assertThat(service.calls("/hook")).hasSize(tries + 1);
    }
    service.mend("/hook");
    tick(2, ofMinutes(1));

    assertThat(sent("/hook", "/job")).containsOnly("a");
    assertThat(sent("/up", "/title"))
        .endsWith("baton: channel down", "Recovered: baton: channel down")
        .hasSize(3);
  }

  @Test
  void slackGetsOneMessageASecondFromAllWorkersAndItsRetryAfterIsKept() {
    List<Courier> other = worker(SLACK);
    worker(SLACK);
    service.script("/slack", Answer.of(200), Answer.of(429).with("Retry-After", "30"));
    List.of("a", "b").forEach(job -> outbox.raise(news(job)));

    tick();
    other.forEach(courier -> courier.tick(clock.instant()));
    assertThat(service.calls()).hasSize(1);
    tick(30, ofSeconds(1));
    assertThat(service.calls()).hasSize(2);
    tick(1, ofSeconds(1));
    assertThat(service.calls()).hasSize(3);
  }

  @Test
  void whileOneWorkerSendsAnotherDoesNotUnlessTheFirstIsLost() throws Exception {
    Courier first = worker(HOOK).get(0);
    worker(HOOK);
    outbox.raise(news("a"));
    service.hold("/hook");
    var sending = CompletableFuture.runAsync(() -> first.tick(clock.instant()));
    service.awaitCalls("/hook", 1);

    tick(1, ofMinutes(1));
    assertThat(service.calls()).hasSize(1);
    pass(ofMinutes(1));
    var takingOver = CompletableFuture.runAsync(this::tick);
    service.awaitCalls("/hook", 2);
    service.release("/hook");
    CompletableFuture.allOf(sending, takingOver).join();

    assertThat(Set.copyOf(sent("/hook", "/id"))).hasSize(1);
  }

  @Test
  void anAlertThatIsRefusedForGoodIsReportedAndBlocksNothing() {
    worker(HOOK);
    service.answer("/hook", call -> Answer.of(call.body().contains("It broke.") ? 400 : 200));
    outbox.raise(halt("a"));
    outbox.raise(news("b"));
    tick(2, ofMinutes(1));

    assertThat(sent("/hook", "/event")).containsExactly("halted", "undelivered", "skipped");
    assertThat(sent("/hook", "/tier").get(1)).isEqualTo("page");
    assertThat(logged()).anyMatch(line -> line.contains("a halted. It broke."));
    outbox.resolve(RUN);
    tick();
    assertThat(outbox.open()).isEmpty();
  }

  @Test
  void aChannelThatRefusesEverythingDoesNotFeedOnItsOwnReports() {
    worker(HOOK);
    service.fail("/hook", 400);
    outbox.raise(halt("a"));
    tick(3, ofMinutes(1));

    assertThat(sent("/hook", "/event")).containsExactly("halted", "undelivered");
  }

  @Test
  void twoHundredHaltsAreOneIncidentThatEndsWithTheLast() {
    worker(PAGER, SLACK);
    for (int i = 0; i < 200; i++) {
      outbox.raise(halt("job" + i));
      if (i % 20 == 0) {
        tick(1, ofSeconds(2));
      }
    }
    tick(2, ofMinutes(1));
    IntStream.range(1, 200).forEach(i -> outbox.resolve(halt("job" + i).key()));
    tick(1, ofMinutes(1));
    assertThat(sent("/pager", "/event_action")).containsExactly("trigger", "trigger");

    outbox.resolve(halt("job0").key());
    tick(1, ofMinutes(1));

    assertThat(sent("/pager", "/event_action")).containsExactly("trigger", "trigger", "resolve");
    assertThat(Set.copyOf(sent("/pager", "/dedup_key"))).hasSize(1);
    assertThat(sent("/slack", "/text"))
        .containsExactly(
            "🚨 " + RUN + ": job0 halted",
            "🚨 " + RUN + ": 199 more jobs halted",
            "✅ Recovered: " + RUN + ": 200 jobs halted");
    assertThat(sent("/slack", "/blocks/1/text/text").get(1))
        .endsWith("job10 and 189 more: It broke.");
  }

  @Test
  void aHaltThatComesLaterRingsAgain() {
    worker(PAGER);
    outbox.raise(halt("a"));
    tick(1, ofMinutes(6));
    outbox.raise(halt("b"));
    tick();

    assertThat(sent("/pager", "/dedup_key")).hasSize(2).doesNotHaveDuplicates();
  }

  @Test
  void pagerDutyIsNeverResolvedBeforeItsTrigger() {
    worker(PAGER);
    service.fail("/pager", 500, 1);
    outbox.raise(halt("a"));
    tick();
    outbox.resolve(RUN);
    tick(2, ofMinutes(1));

    assertThat(sent("/pager", "/event_action")).containsExactly("trigger", "trigger", "resolve");
    assertThat(sent("/pager", "/payload/severity")).startsWith("critical", "info");
  }

  @Test
  void routesChooseByTierPipelineAndTag() {
    worker(
        HOOK,
        PAGER,
        "team.webhook=URL/team q.webhook=URL/q",
        "routes[0].to=team routes[0].tiers=warn,page routes[0].tags.owning_team=pay",
        "routes[1].to=team routes[1].tiers=page routes[1].tags.owning_team=pay",
        "routes[2].to=q routes[2].pipelines=q");
    Map<String, String> pay = Map.of("owning_team", "pay", "size", "big");
    outbox.raise(halt("paid").withTags(pay));
    outbox.raise(news("news").withTags(pay));
    outbox.raise(halt("other").withTags(Map.of("owning_team", "data")).quiet());
    outbox.raise(Alert.of(Event.AT_RISK, "q", ""));
    tick();

    assertThat(sent("/team", "/job")).containsExactly("paid");
    assertThat(sent("/q", "/pipeline")).containsExactly("q");
    assertThat(sent("/pager", "/payload/component")).containsExactly("paid");
    assertThat(service.calls("/hook")).hasSize(4);
  }

  @Test
  void noAddressOrKeyReachesTheLog() {
    worker(
        "a.slack=URL/secret b.webhook=http://127.0.0.1:" + Loopback.freePort() + "/secret", PAGER);
    service.answer("/secret", call -> new Answer(403, Map.of(), "no such hook: /secret"));
    service.answer("/pager", call -> new Answer(400, Map.of(), call.body()));
    outbox.raise(halt("a"));
    tick(10, ofMinutes(1));

    assertThat(String.join("\n", logged()))
        .contains("a takes nothing: it answered 403", "b takes nothing", "pager refused")
        .doesNotContain("secret", KEY, "127.0.0.1");
  }
}
