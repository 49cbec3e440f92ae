package dev.baton.sandbox;

import dev.baton.ledger.NodeRecord.State;
import dev.baton.workflows.run.Ending;
import org.assertj.core.api.AbstractAssert;
import org.assertj.core.api.Assertions;

/** Assertions on how a start ended. */
public final class ResultAssert extends AbstractAssert<ResultAssert, Result> {
  private ResultAssert(Result result) {
    super(result, ResultAssert.class);
  }

  public static ResultAssert assertThat(Result result) {
    return new ResultAssert(result);
  }

  public ResultAssert succeeded() {
    return ended(Ending.State.SUCCEEDED);
  }

  public ResultAssert cancelled() {
    return ended(Ending.State.CANCELLED);
  }

  public ResultAssert refused(String... saying) {
    return ended(Ending.State.REFUSED).says(saying);
  }

  public ResultAssert halted(String... nodes) {
    return ended(Ending.State.HALTED).in(State.HALTED, nodes);
  }

  public ResultAssert done(String... nodes) {
    return in(State.DONE, nodes);
  }

  public ResultAssert notStarted(String... nodes) {
    for (String node : nodes) {
      Assertions.assertThat(actual.tree().jobsUnder(actual.tree().node(node)))
          .as(actual.message())
          .allMatch(job -> job.startedAt() == null, "never started");
    }
    return this;
  }

  public ResultAssert in(State state, String... nodes) {
    for (String node : nodes) {
      Assertions.assertThat(actual.tree().state(actual.tree().node(node)))
          .as("%s, after: %s", node, actual.message())
          .isEqualTo(state);
    }
    return this;
  }

  public ResultAssert says(String... texts) {
    for (String text : texts) {
      Assertions.assertThat(actual.message()).contains(text);
    }
    return this;
  }

  private ResultAssert ended(Ending.State state) {
    Assertions.assertThat(actual.state()).as(actual.message()).isEqualTo(state);
    return this;
  }
}
