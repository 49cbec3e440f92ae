package dev.baton.sandbox.conductor;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.ledger.NodeRecord.State;
import dev.baton.starter.Started;
import dev.baton.starter.Stopper;
import dev.baton.workflows.Workflows;
import dev.baton.workflows.decision.Decide;
import dev.baton.workflows.decision.Decision;
import io.temporal.client.WorkflowOptions;
import io.temporal.common.WorkflowExecutionHistory;
import io.temporal.testing.TestWorkflowEnvironment;
import io.temporal.testing.WorkflowReplayer;
import io.temporal.worker.Worker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * A run that is open during a deploy is replayed by the new code. The saved histories are never
 * replaced: {@code -DsaveHistories=NAME} adds a set.
 */
class ReplayTest extends ConductorCase {
  private static final Path SAVED =
      Path.of(System.getProperty("baton.root"), "sandbox/src/test/resources/histories");

  @Test
  void everySavedHistoryReplays() throws Exception {
    List<WorkflowExecutionHistory> histories = saved();
    for (WorkflowExecutionHistory history : histories) {
      replay(history);
    }

    assertThat(histories)
        .map(
            h ->
                h.getEvents()
                    .get(0)
                    .getWorkflowExecutionStartedEventAttributes()
                    .getWorkflowType()
                    .getName())
        .containsAll(
            Arrays.stream(Workflows.all())
                .map(type -> type.getInterfaces()[0].getSimpleName())
                .toList());
  }

  @Test
  void aHistoryThatTheCodeWouldNotMakeIsNoticed() throws Exception {
    String json =
        Files.readString(SAVED.resolve("first/root-halted.json")).replace("\"Load\"", "\"Other\"");

    assertThatThrownBy(() -> replay(WorkflowExecutionHistory.fromJson(json)))
        .hasStackTraceContaining("NonDeterministicException");
  }

  @Test
  @EnabledIfSystemProperty(
      named = "saveHistories",
      matches = ".+",
      disabledReason = "It only records histories.")
  void save() throws Exception {
    sandbox.standIns().spanner().database("shop").createTable(Instant.EPOCH, "orders", "id INT64");
    pipeline(
        """
        copy: { export: { database: shop } }
        inner:
          jobs:
            slow: { CALL(slow) }
            flaky: { CALL(flaky) }
            stuck: { timeout: 1s, CALL(stuck) }
        late: { notBefore: '03:00', CALL(late) }
        last: { needs: [copy, inner], CALL(last) }
        """);
    service.hold("/slow");
    service.hold("/stuck");
    service.fail("/flaky", 400, 1);
    service.fail("/last", 400, 1);
    Started leader = sandbox.start("p", DAY);
    awaitState("stuck", State.HALTED);
    sandbox
        .ledger()
        .steering()
        .skip(sandbox.ledger().runs().find(RUN).orElseThrow().run(), "stuck", SIGNED);
    Started joiner = sandbox.start("p", DAY);
    awaitState("flaky", State.DONE);
    service.release("/slow");
    assertThat(sandbox.await(joiner)).halted("last");
    sandbox.await(leader);
    save("start-leading", leader.workflow().getExecution().getWorkflowId());
    save("start-joining", joiner.workflow().getExecution().getWorkflowId());
    save("root-halted", RUN.toString());
    save("conductor-woken", RUN.child("inner"));
    save("export", RUN.child("copy"));

    service.hold("/last");
    Started cancelled = sandbox.start("p", DAY);
    service.awaitCalls("/last", 2);
    save("root-open", RUN.toString());
    new Stopper(sandbox.ledger(), sandbox.temporal()).cancel(RUN, SIGNED);
    sandbox.await(cancelled);
    save("root-cancelled", RUN.toString());

    var options = WorkflowOptions.newBuilder().setTaskQueue("baton").setWorkflowId("decide");
    sandbox
        .temporal()
        .newWorkflowStub(Decide.class, options.build())
        .decide(new Decision(Decision.Action.VOID_FILE, "p-1", "on call", "late"));
    save("decide", "decide");
  }

  private void save(String name, String workflowId) throws IOException {
    Path folder = Files.createDirectories(SAVED.resolve(System.getProperty("saveHistories")));
    // A worker's name and a failure's stack say nothing about replay.
    String json =
        sandbox
            .temporal()
            .fetchHistory(workflowId)
            .toJson(false)
            .replaceAll("\"(identity|stackTrace)\": ?\"(?:[^\"\\\\]++|\\\\.)*+\"", "\"$1\":\"\"")
            .replaceAll("\\n *", "")
            .replaceAll("\\d+@[\\w.-]+", "worker");
    Files.writeString(folder.resolve(name + ".json"), json + "\n");
  }

  private static List<WorkflowExecutionHistory> saved() throws IOException {
    List<WorkflowExecutionHistory> histories = new ArrayList<>();
    try (Stream<Path> files = Files.walk(SAVED)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        histories.add(WorkflowExecutionHistory.fromJson(Files.readString(file)));
      }
    }
    return histories;
  }

  private static void replay(WorkflowExecutionHistory history) throws Exception {
    try (TestWorkflowEnvironment server = TestWorkflowEnvironment.newInstance()) {
      Worker worker = server.newWorker("baton");
      worker.registerWorkflowImplementationTypes(Workflows.all());
      WorkflowReplayer.replayWorkflowExecution(history, worker);
    }
  }
}
