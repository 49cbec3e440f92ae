package dev.baton.sandbox.stack;

import static java.util.stream.Collectors.joining;

import dev.baton.sandbox.csv.Results;
import dev.baton.workflows.start.RunPipeline;
import java.nio.file.Path;
import java.util.Map;

/** What a sandbox that is ready tells its user. Each command is on a line of its own, to paste. */
record Directions(TemporalServer temporal, String ledgerUrl, String pipeline, Path folder) {
  /** The variables that would change how a client connects, and that the export line leaves. */
  private static final String IN_THE_WAY =
      "TEMPORAL_(API_KEY|TLS\\w*|CODEC\\w*|GRPC_META\\w*|PROFILE|ENV)|BATON_LEDGER_(USER|PASSWORD)";

  String text(Map<String, String> environment) {
    String unset =
        environment.keySet().stream()
            .filter(name -> name.matches(IN_THE_WAY))
            .sorted()
            .collect(joining(" "));
    return """
        ready on %1$s. Ctrl-C stops it.

        Temporal UI   %2$s
        Tables        %3$s
        Calls         %4$s

        %9$sStart a run with Temporal's CLI:
        temporal workflow start --address %1$s --namespace default --task-queue %5$s --type %6$s --input '{"pipeline": "%7$s"}'

        Or with Baton's, which follows it:
        export TEMPORAL_ADDRESS=%1$s BATON_LEDGER_URL='%8$s' TEMPORAL_NAMESPACE=default
        ./baton run %7$s
        """
        .formatted(
            temporal.address(),
            temporal.ui(),
            folder.resolve(Results.TABLES),
            folder.resolve(Results.CALLS),
            RunPipeline.TASK_QUEUE,
            RunPipeline.TYPE,
            pipeline,
            ledgerUrl,
            unset.isEmpty()
                ? ""
                : "First put aside what is meant for another server:\nunset " + unset + "\n\n");
  }
}
