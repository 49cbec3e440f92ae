package dev.baton.sandbox.conductor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.ledger.Attempts;
import dev.baton.ledger.Ledger;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class DrainTest extends ConductorCase {
  @Test
  void aWorkerThatIsStoppingLetsARunningJobFinish() throws Exception {
    sandbox.set("baton.drain", "60s");
    pipeline("slow: { CALL(slow) }");
    service.hold("/slow");
    sandbox.start("p", DAY);
    service.awaitCalls("/slow", 1);

    var stopped = CompletableFuture.runAsync(sandbox.worker()::close);
    // Several heartbeats.
    Thread.sleep(2_000);
    service.release("/slow");
    stopped.get();

    assertThat(
            new Ledger(sandbox.ledgerSettings().dataSource(), sandbox.clock()).attempts().of(RUN))
        .map(Attempts.Entry::outcome)
        .containsExactly(Attempts.Outcome.DONE);
  }
}
