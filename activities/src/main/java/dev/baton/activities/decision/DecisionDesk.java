package dev.baton.activities.decision;

import dev.baton.activities.job.JobFailure;
import dev.baton.activities.job.Withheld;
import dev.baton.workflows.Refusal;
import dev.baton.workflows.decision.Decided;
import dev.baton.workflows.decision.Decision;
import dev.baton.workflows.decision.DecisionActivities;
import io.temporal.activity.Activity;
import io.temporal.activity.ActivityExecutionContext;
import io.temporal.failure.ApplicationFailure;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hands each decision to its bean, and heartbeats meanwhile. */
public final class DecisionDesk implements DecisionActivities {
  private static final Logger LOG = LoggerFactory.getLogger(DecisionDesk.class);

  private final List<Decider> deciders;

  public DecisionDesk(List<Decider> deciders) {
    this.deciders = List.copyOf(deciders);
  }

  @Override
  public Decided carryOut(Decision decision) {
    ActivityExecutionContext activity = Activity.getExecutionContext();
    ScheduledExecutorService heart = Executors.newSingleThreadScheduledExecutor();
    try {
      var unused =
          heart.scheduleAtFixedRate(() -> activity.heartbeat(null), 5, 5, TimeUnit.SECONDS);
      return deciders.stream()
          .filter(decider -> decider.actions().contains(decision.action()))
          .findFirst()
          .orElseThrow(() -> new Refusal("This worker cannot take that decision."))
          .decide(decision);
    } catch (Refusal refusal) {
      return ended(Decided.Result.REFUSED, refusal);
    } catch (JobFailure failure) {
      boolean mendsItself = failure.next() != JobFailure.Next.HALT;
      return ended(mendsItself ? Decided.Result.FAILED : Decided.Result.REFUSED, failure);
    } catch (RuntimeException unexpected) {
      LOG.error("{} of {} failed.", decision.action(), decision.subject(), Withheld.of(unexpected));
      // Without its cause, which might quote data.
      throw ApplicationFailure.newFailure("It failed, and the worker's log says why.", "FAILED");
    } finally {
      heart.shutdownNow();
    }
  }

  private static Decided ended(Decided.Result result, RuntimeException why) {
    return new Decided(result, String.valueOf(why.getMessage()), List.of());
  }
}
