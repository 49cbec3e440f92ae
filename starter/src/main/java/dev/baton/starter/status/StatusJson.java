package dev.baton.starter.status;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.definitions.slot.Run;
import dev.baton.ledger.NodeRecord;
import dev.baton.ledger.Output;
import dev.baton.workflows.graph.Work;
import java.util.Locale;
import java.util.Objects;
import java.util.TreeMap;

/** What {@code --json} prints of a run. Programs read it, so a key is never renamed. */
public final class StatusJson {
  private StatusJson() {}

  public static ObjectNode of(Run run, String state, String message) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("run", run.id().toString())
        .put("pipeline", run.id().pipeline())
        .put("at", run.id().slot())
        .put("asOf", run.asOf().toString())
        .put("businessDate", run.businessDate().toString())
        .put("state", state)
        .put("message", message);
  }

  public static ObjectNode of(Status status) {
    ObjectNode json = of(status.run(), name(status.record().state()), status.record().message());
    ArrayNode jobs = json.putArray("jobs");
    status.tree().jobs().forEach(job -> fill(jobs.addObject(), job));
    return json;
  }

  public static String name(Enum<?> state) {
    return state.name().toLowerCase(Locale.ROOT);
  }

  private static void fill(ObjectNode json, NodeRecord job) {
    Work work = Objects.requireNonNull(job.work());
    Output output = job.output();
    json.put("name", job.name())
        .put("conductor", job.parent())
        .put("kind", work.kind())
        .put("state", name(job.state()))
        .put("generation", work.generation())
        .put("attempts", job.attempts())
        .put("startedAt", Objects.toString(job.startedAt(), null))
        .put("endedAt", Objects.toString(job.endedAt(), null))
        .put("cause", job.cause());
    if (output != null) {
      json.put("summary", output.summary())
          .put("rows", output.rows())
          .put("bytesBilled", output.bytesBilled());
      new TreeMap<>(output.tables()).forEach(json.putObject("tables")::put);
    }
  }
}
