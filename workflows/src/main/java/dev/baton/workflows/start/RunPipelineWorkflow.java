package dev.baton.workflows.start;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.workflows.Refusal;
import dev.baton.workflows.RunId;
import dev.baton.workflows.conductor.RootConductor;
import dev.baton.workflows.run.Ending;
import dev.baton.workflows.run.Firing;
import dev.baton.workflows.run.Resolution;
import dev.baton.workflows.run.RunActivities;
import dev.baton.workflows.run.Start;
import io.temporal.api.enums.v1.ParentClosePolicy;
import io.temporal.client.WorkflowExecutionAlreadyStarted;
import io.temporal.common.SearchAttributeKey;
import io.temporal.common.converter.DataConverterException;
import io.temporal.common.converter.DefaultDataConverter;
import io.temporal.common.converter.RawValue;
import io.temporal.failure.ApplicationFailure;
import io.temporal.failure.ChildWorkflowFailure;
import io.temporal.workflow.CancellationScope;
import io.temporal.workflow.ChildWorkflowOptions;
import io.temporal.workflow.SignalExternalWorkflowException;
import io.temporal.workflow.Workflow;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import org.jspecify.annotations.Nullable;

/** Finds the run that an input means, and leads it or joins it. */
public final class RunPipelineWorkflow implements RunPipeline {
  private static final SearchAttributeKey<OffsetDateTime> NOMINAL_TIME =
      SearchAttributeKey.forOffsetDateTime("TemporalScheduledStartTime");
  private static final Duration FIRST_RECHECK = Duration.ofSeconds(30);
  private static final Duration LONGEST_RECHECK = Duration.ofMinutes(15);
  private static final Duration WHILE_IT_CLOSES = Duration.ofSeconds(1);

  private final RunActivities runs = RunActivities.stub();
  private @Nullable RunId run;
  private @Nullable Ending told;

  @Override
  public Ending start(@Nullable RawValue input, @Nullable RawValue surplus) {
    Resolution resolution;
    try {
      resolution = resolve(input, surplus);
    } catch (Refusal refusal) {
      throw Ending.refusal(refusal);
    }
    Start start = resolution.start();
    run = start.run();
    if (resolution.excuse() != null) {
      return new Ending(run, Ending.State.SUCCEEDED, resolution.excuse());
    }
    Workflow.setCurrentDetails(
        "Run `%s`. To join or recover it, start `RunPipeline` with `%s`"
            .formatted(run, Request.toRecover(run).toJson()));
    if (Workflow.getInfo().getWorkflowId().equals(run.toString())) {
      // It holds the root's id, and would wait for itself.
      Workflow.continueAsNew(RootConductor.TYPE, null, start);
    }
    while (true) {
      Ending ending = lead(start);
      if (ending == null) {
        ending = join(start);
      }
      if (ending.state() != Ending.State.AGAIN) {
        return ending.orThrow();
      }
      Workflow.sleep(WHILE_IT_CLOSES);
    }
  }

  private Resolution resolve(@Nullable RawValue input, @Nullable RawValue surplus) {
    Request request = Request.parse(json(input));
    if (surplus != null) {
      throw new Refusal("There is more than one input. Put everything in one JSON object.");
    }
    OffsetDateTime nominal = Workflow.getTypedSearchAttributes().get(NOMINAL_TIME);
    Instant sentAt = Instant.ofEpochMilli(Workflow.getInfo().getRunStartedTimestampMillis());
    Firing firing = nominal == null ? null : new Firing(nominal.toInstant(), sentAt);
    Instant now = Instant.ofEpochMilli(Workflow.currentTimeMillis());
    String id = Workflow.getInfo().getFirstExecutionRunId();
    return RunActivities.orRefuse(() -> runs.resolve(id, request, firing, now));
  }

  private static @Nullable JsonNode json(@Nullable RawValue input) {
    try {
      return input == null
          ? null
          : DefaultDataConverter.STANDARD_INSTANCE.fromPayload(
              input.getPayload(), JsonNode.class, JsonNode.class);
    } catch (DataConverterException notJson) {
      throw new Refusal(
          "The input is not JSON. With the encoding json/plain, type one object, such as"
              + " {\"pipeline\": \"nightly\"}.");
    }
  }

  /** Starts the root conductor and waits for it. Returns null if the run is open already. */
  private @Nullable Ending lead(Start start) {
    RootConductor root =
        Workflow.newChildWorkflowStub(
            RootConductor.class,
            ChildWorkflowOptions.newBuilder()
                .setWorkflowId(start.run().toString())
                .setParentClosePolicy(ParentClosePolicy.PARENT_CLOSE_POLICY_ABANDON)
                .setStaticSummary("`" + start.run().pipeline() + "` as of " + start.asOf())
                .build());
    try {
      return root.conduct(start);
    } catch (ChildWorkflowFailure failure) {
      CancellationScope.throwCanceled();
      if (failure.getCause() instanceof WorkflowExecutionAlreadyStarted) {
        return null;
      }
      if (failure.getCause() instanceof ApplicationFailure said && Ending.isOne(said)) {
        throw ApplicationFailure.newNonRetryableFailure(said.getOriginalMessage(), said.getType());
      }
      Ending ending = runs.ending(start.run());
      // The ledger may speak of an earlier or a later start, whose success is not this one's.
      return ending != null && ending.state() != Ending.State.SUCCEEDED
          ? ending
          : Ending.cutShort(start.run());
    }
  }

  private Ending join(Start start) {
    RunId open = start.run();
    if (!start.redo().isEmpty() || !start.only().isEmpty()) {
      return new Ending(
          open,
          Ending.State.REFUSED,
          ("%s is open, so \"redo\" and \"only\" are refused. Wait for it to end, or cancel it"
                  + " first: baton cancel %s --at %s")
              .formatted(open, open.pipeline(), open.slot()));
    }
    told = null;
    try {
      Workflow.newExternalWorkflowStub(RootConductor.class, open.toString())
          .wake(Workflow.getInfo().getWorkflowId());
    } catch (SignalExternalWorkflowException justClosed) {
      return Ending.again(open);
    }
    // A root that is terminated tells no one.
    Duration wait = FIRST_RECHECK;
    while (true) {
      Workflow.await(wait, () -> told != null);
      Ending ending = told != null ? told : runs.ending(open);
      if (ending != null) {
        return told != null ? told : ending;
      }
      wait =
          wait.multipliedBy(2).compareTo(LONGEST_RECHECK) < 0
              ? wait.multipliedBy(2)
              : LONGEST_RECHECK;
    }
  }

  @Override
  public @Nullable RunId run() {
    return run;
  }

  @Override
  public void ended(Ending ending) {
    told = ending;
  }
}
