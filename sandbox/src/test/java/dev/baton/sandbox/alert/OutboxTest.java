package dev.baton.sandbox.alert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.alert.Raised;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;

/** G8: once per episode. */
class OutboxTest extends DeliveryCase {
  @Test
  void anEpisodeIsRaisedOnceWhileItIsOpenAndAnewAfterIt() {
    Alert alert =
        halt("a").withTags(Map.of("team", "a=b")).withCutoff(clock.instant()).withCommand("x");

    assertThat(outbox.raise(alert)).isTrue();
    assertThat(outbox.raise(alert)).isFalse();
    assertThat(outbox.open()).map(Raised::alert).containsExactly(alert);
    assertThat(outbox.resolve(alert.key())).isTrue();
    assertThat(outbox.open()).isEmpty();
    assertThat(outbox.raise(alert)).isTrue();
  }

  @Test
  void ofManyThatRaiseAtOnceOneWins() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(6);
    for (int round = 0; round < 10; round++) {
      Alert alert = halt("job" + round);
      Callable<Boolean> raise =
          round % 2 == 0 ? () -> outbox.raise(alert) : () -> outbox.raiseDaily(alert);
      assertThat(threads.invokeAll(Collections.nCopies(6, raise)))
          .map(Future::get)
          .containsOnlyOnce(true);
    }
    threads.shutdown();
    assertThat(outbox.all()).hasSize(10);
  }

  @Test
  void whatIsRaisedOnceOrIsNewsNeverComesAgain() {
    outbox.raiseOnce(halt("a"));
    outbox.raise(news("a"));
    assertThat(outbox.open()).hasSize(1);
    outbox.resolve(RUN);

    assertThat(outbox.raiseOnce(halt("a"))).isFalse();
    assertThat(outbox.raise(news("a"))).isFalse();
  }

  @Test
  void aDailyAlertIsRepeatedAfterADayAndResolvedAsOne() {
    worker(PAGER);
    outbox.raiseDaily(halt("a"));
    pass(Duration.ofHours(23));
    assertThat(outbox.raiseDaily(halt("a"))).isFalse();
    pass(Duration.ofHours(1));
    assertThat(outbox.raiseDaily(halt("a"))).isTrue();
    assertThat(outbox.open()).hasSize(1);
    tick();

    outbox.resolve(halt("a").key());
    tick();

    assertThat(sent("/pager", "/event_action"))
        .containsExactly("trigger", "trigger", "resolve", "resolve");
    assertThat(outbox.raiseDaily(halt("a"))).isFalse();
  }

  @Test
  void aRunThatNeverStartedPagesOnceWhoeverTellsOfIt() {
    Alert alert = Alert.of(Event.NEVER_STARTED, RUN, "It was refused.");
    outbox.raise(alert);

    assertThat(outbox.raise(alert.withKey("the watchdog's"))).isFalse();
  }

  @Test
  void aNewChannelGetsTheOpenEpisodesButNoOldNews() {
    outbox.raise(halt("open"));
    outbox.raise(halt("over"));
    outbox.resolve(halt("over").key());
    outbox.raise(news("old"));

    worker(HOOK);
    tick();

    assertThat(sent("/hook", "/job")).containsExactly("open");
  }

  @Test
  void aChannelThatNoWorkerHasKeepsItsAlertsForThirtyDays() {
    worker(HOOK, "other.webhook=URL/other");
    outbox.raise(news("a"));
    pass(Duration.ofDays(29));
    worker();
    outbox.forgetChannelsBut(routing().channels());
    tick();
    worker(HOOK);
    tick();
    pass(Duration.ofDays(2));
    outbox.forgetChannelsBut(routing().channels());
    worker("other.webhook=URL/other");
    tick();

    assertThat(sent("/hook", "/job")).containsExactly("a");
    assertThat(service.calls("/other")).isEmpty();
  }
}
