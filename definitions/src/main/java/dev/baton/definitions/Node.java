package dev.baton.definitions;

import dev.baton.definitions.spec.JobSpec;
import dev.baton.workflows.Retry;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** A job or a conductor. Its name is unique in its pipeline. */
public sealed interface Node {
  String name();

  /** The siblings that must be done first: those written, and those that its tables imply. */
  List<String> needs();

  Times times();

  /** Its own tags on top of those of the conductors above it. */
  Map<String, String> tags();

  /**
   * A node that does work. Its timeout and retry policy are its own, else the nearest conductor's,
   * else the defaults.
   *
   * @param inputs for each table that the spec names, the job that builds it
   */
  record Job(
      String name,
      List<String> needs,
      Times times,
      Map<String, String> tags,
      Duration timeout,
      Retry retry,
      JobSpec spec,
      Map<String, String> inputs,
      Gates gates)
      implements Node {
    public Job {
      needs = List.copyOf(needs);
      tags = Map.copyOf(tags);
      inputs = Map.copyOf(inputs);
    }
  }

  /**
   * A node that orders other nodes, and does no work.
   *
   * @param parallelism how many of its own nodes may run at once
   */
  record Conductor(
      String name,
      List<String> needs,
      Times times,
      Map<String, String> tags,
      int parallelism,
      List<Node> nodes)
      implements Node {
    /** Keeps a conductor's history far below Temporal's limits. */
    public static final int MAX_NODES = 500;

    public Conductor {
      needs = List.copyOf(needs);
      tags = Map.copyOf(tags);
      nodes = List.copyOf(nodes);
    }
  }
}
