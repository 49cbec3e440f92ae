package dev.baton.workflows.start;

import dev.baton.workflows.RunId;
import dev.baton.workflows.run.Ending;
import io.temporal.common.converter.RawValue;
import io.temporal.workflow.QueryMethod;
import io.temporal.workflow.SignalMethod;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import org.jspecify.annotations.Nullable;

/** Starts a run, or joins it if it is open, under any workflow id. It ends as the run does. */
@WorkflowInterface
public interface RunPipeline {
  String TYPE = "RunPipeline";
  String TASK_QUEUE = "baton";

  /**
   * The inputs are raw, because Temporal leaves a workflow open for ever if it cannot decode one.
   *
   * @param input a {@link Request} as JSON
   * @param surplus a second input, which is refused rather than ignored
   */
  @WorkflowMethod
  Ending start(@Nullable RawValue input, @Nullable RawValue surplus);

  /** The run that the input means, once that is known. */
  @QueryMethod
  @Nullable RunId run();

  /** From the root conductor to a start that joined it. */
  @SignalMethod(name = Ending.SIGNAL)
  void ended(Ending ending);
}
