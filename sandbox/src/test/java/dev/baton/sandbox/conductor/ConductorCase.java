package dev.baton.sandbox.conductor;

import dev.baton.ledger.NodeRecord;
import dev.baton.ledger.Signature;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import dev.baton.sandbox.http.ServiceStandIn;
import dev.baton.workflows.RunId;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

/** Tests of the conductors, on a pipeline {@code p} whose jobs each call a path of their name. */
@ExtendWith(SandboxExtension.class)
@Timeout(120)
abstract class ConductorCase {
  static final String DAY = "2027-01-04";
  static final RunId RUN = RunId.parse("p/2027-01-04T01:00");
  static final Signature SIGNED = new Signature("on-call", "the partner is down");

  final ServiceStandIn service = ServiceStandIn.start();
  Sandbox sandbox;

  @BeforeEach
  final void open(Sandbox sandbox) {
    this.sandbox = sandbox.set("service.url", service.url());
  }

  @AfterEach
  final void closeService() {
    service.close();
  }

  /** Writes the pipeline. {@code CALL(a)} stands for a job's call to {@code /a}. */
  final void pipeline(String jobs) {
    pipeline("p", "zone: UTC\nschedule: '0 1 * * *'\n", jobs);
  }

  final void pipeline(String name, String head, String jobs) {
    String yaml =
        Pattern.compile("CALL\\(([\\w/]+)\\)")
            .matcher(jobs)
            .replaceAll("http: { method: POST, url: '\\${service.url}/$1' }");
    sandbox.file(name + ".yaml", "name: " + name + "\n" + head + "jobs:\n" + yaml.indent(2));
  }

  /** The jobs that called, in order, since this was last asked. */
  final List<String> called() {
    List<String> all = service.calls().stream().map(call -> call.path().substring(1)).toList();
    List<String> fresh = all.subList(seen, all.size());
    seen = all.size();
    return fresh;
  }

  private int seen;

  /** The test server never skips time again if a workflow is terminated in the middle of a task. */
  final void terminateRoot() {
    sandbox.pass(Duration.ofSeconds(20));
    sandbox.temporal().newUntypedWorkflowStub(RUN.toString()).terminate("by hand");
  }

  final void eventually(Callable<Boolean> condition) throws Exception {
    while (!condition.call()) {
      Thread.sleep(10);
    }
  }

  final void awaitState(String node, NodeRecord.State state) throws Exception {
    eventually(
        () -> sandbox.ledger().jobs().find(RUN, node).filter(n -> n.state() == state).isPresent());
  }
}
