package dev.baton.starter.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.baton.definitions.slot.Run;
import dev.baton.ledger.Ledger;
import dev.baton.starter.status.Status;
import dev.baton.starter.status.StatusJson;
import dev.baton.starter.status.TreeText;
import dev.baton.workflows.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "status", description = "Show a run's jobs, or each pipeline's latest run.")
final class StatusCommand extends Connected {
  @Parameters(arity = "0..1", paramLabel = "PIPELINE", description = Target.PIPELINE)
  @Nullable String pipeline;

  @Option(names = "--at", description = Target.AT + " Default: the latest that was started.")
  @Nullable String at;

  @Override
  public Integer call() {
    if (pipeline != null) {
      Target target = Target.of(pipeline, at);
      one(finder().find(target.pipeline(), target.at()));
    } else if (at == null) {
      all();
    } else {
      throw new Refusal("--at needs a pipeline: baton status PIPELINE --at " + at);
    }
    return 0;
  }

  private void one(Run run) {
    Optional<Status> found = Status.read(connections.ledger(), run.id());
    if (found.isEmpty()) {
      String message = run.id() + " has not been started.";
      print(StatusJson.of(run, "not_started", message), message);
      return;
    }
    Status status = found.get();
    String tree = String.join("\n", text(status).lines(Integer.MAX_VALUE));
    print(StatusJson.of(status), (tree + "\n" + status.record().message()).strip());
  }

  private void all() {
    Ledger ledger = connections.ledger();
    ArrayNode runs = JsonNodeFactory.instance.arrayNode();
    List<String> lines = new ArrayList<>();
    for (String name : ledger.timetables().all().keySet()) {
      Optional<Status> latest = ledger.runs().latest(name).map(run -> Status.of(ledger, run));
      latest.ifPresentOrElse(
          status -> runs.add(StatusJson.of(status)),
          () -> runs.addObject().put("pipeline", name).put("state", "not_started"));
      lines.add(latest.map(status -> text(status).heading()).orElse(name + "  has not run yet"));
    }
    print(
        runs, lines.isEmpty() ? "No worker has loaded a pipeline yet." : String.join("\n", lines));
  }

  private TreeText text(Status status) {
    return new TreeText(status, connections.clock().instant(), false);
  }
}
