package dev.baton.sandbox.stack;

import static java.util.stream.Collectors.joining;

import dev.baton.definitions.Pipeline;
import dev.baton.sandbox.csv.Results;
import dev.baton.workflows.start.RunPipeline;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What a sandbox that is ready tells its user. Each command is on a line of its own, to paste. */
record Directions(TemporalServer temporal, String ledgerUrl, Sources sources, Path folder) {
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
        %10$s"""
        .formatted(
            temporal.address(),
            temporal.ui(),
            folder.resolve(Results.TABLES),
            folder.resolve(Results.CALLS),
            RunPipeline.TASK_QUEUE,
            RunPipeline.TYPE,
            sources.example(),
            ledgerUrl,
            unset.isEmpty()
                ? ""
                : "First put aside what is meant for another server:\nunset " + unset + "\n\n",
            payouts());
  }

  private String payouts() {
    List<Pipeline> pipelines = sources.payoutExamples();
    if (pipelines.isEmpty()) {
      return "";
    }
    // A poll's latest slot may be done already. Any other start means the latest open day.
    return """

        Then try the banks, which keep what they get in %s:
        %s && ./baton payouts balance
        """
        .formatted(
            folder.resolve("bank/PARTNER/received"),
            pipelines.stream()
                .map(it -> "./baton run " + it.name() + (it.polls() ? " --at now" : ""))
                .collect(joining(" && ")));
  }
}
