package dev.baton.starter;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.baton.workflows.start.Request;
import dev.baton.workflows.start.RunPipeline;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowStub;
import java.util.UUID;

/** Starts {@code RunPipeline}, as the Temporal UI would. */
public record Starter(WorkflowClient temporal) {
  public Started start(Request request) {
    // The workflow would refuse the same, but the name goes into an id first.
    Request checked = Request.parse(new ObjectMapper().valueToTree(request));
    String id = "start/" + checked.pipeline() + "/" + UUID.randomUUID().toString().substring(0, 13);
    return start(WorkflowOptions.newBuilder().setWorkflowId(id), checked);
  }

  /** With inputs of any shape. */
  public Started start(WorkflowOptions.Builder options, Object... inputs) {
    WorkflowStub stub =
        temporal.newUntypedWorkflowStub(
            RunPipeline.TYPE, options.setTaskQueue(RunPipeline.TASK_QUEUE).build());
    stub.start(inputs);
    return new Started(stub);
  }
}
