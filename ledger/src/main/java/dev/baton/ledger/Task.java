package dev.baton.ledger;

import dev.baton.definitions.Gates;
import dev.baton.definitions.Node;
import dev.baton.definitions.spec.JobSpec;
import dev.baton.definitions.spec.Kind;
import dev.baton.definitions.spec.Specs;
import java.util.List;
import java.util.Map;

/**
 * All that an attempt takes from the pipeline's definition.
 *
 * @param inputs for each table that the spec names, the job that builds it
 */
public record Task(
    JobSpec spec, Map<String, String> inputs, Map<String, String> tags, List<Gates.When> flags) {
  private record Stored(
      String kind,
      String spec,
      Map<String, String> inputs,
      Map<String, String> tags,
      List<Gates.When> flags) {}

  static Task of(Node.Job job) {
    return new Task(job.spec(), job.inputs(), job.tags(), job.gates().flags());
  }

  static Task parse(String body) {
    Stored stored = Json.read(body, Stored.class);
    return new Task(
        Specs.fromJson(Kind.ofKey(stored.kind()), stored.spec()),
        stored.inputs(),
        stored.tags(),
        stored.flags());
  }

  String body() {
    return Json.write(new Stored(Kind.of(spec).key(), Specs.toJson(spec), inputs, tags, flags));
  }
}
