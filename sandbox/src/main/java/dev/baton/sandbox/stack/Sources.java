package dev.baton.sandbox.stack;

import dev.baton.definitions.Loaded;
import dev.baton.definitions.Pipeline;
import dev.baton.definitions.PipelineFolder;
import dev.baton.definitions.spec.CompileSpec;
import dev.baton.definitions.spec.ExportSpec;
import dev.baton.definitions.spec.ReceiveSpec;
import dev.baton.sandbox.csv.CsvDatabases;
import dev.baton.sandbox.demo.Company;
import dev.baton.sandbox.demo.Rewards;
import dev.baton.sandbox.spanner.SpannerStandIn;
import dev.baton.workflows.Refusal;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The user's files: pipelines, and tables as CSV. They are read before anything is started. */
record Sources(List<Pipeline> pipelines, CsvDatabases databases) {
  /** A broken pipeline is reported and does not stop the others, as on a worker. */
  static Sources read(Path folder, @Nullable Path data, PrintWriter err) {
    Loaded loaded = new PipelineFolder(folder).load();
    loaded.faults().forEach(err::println);
    if (loaded.pipelines().isEmpty()) {
      throw new Refusal(
          "No pipeline in %s loads. Mend one, or give --pipelines another folder."
              .formatted(folder));
    }
    Path tables = data != null ? data : dataBeside(folder.toAbsolutePath().normalize());
    return new Sources(
        loaded.pipelines(), tables == null ? CsvDatabases.NONE : CsvDatabases.read(tables));
  }

  /** What lies next to a folder of any other name may have nothing to do with Baton. */
  private static @Nullable Path dataBeside(Path folder) {
    return Stream.of(folder.resolve("data"), folder.resolveSibling("data"))
        .limit(folder.endsWith("pipelines") ? 2 : 1)
        .filter(Files::isDirectory)
        .findFirst()
        .orElse(null);
  }

  /** The pipeline to suggest: the first that exports and pays no one, or else the first. */
  String example() {
    return pipelines.stream()
        .filter(it -> has(it, ExportSpec.class) && !has(it, CompileSpec.class))
        .findFirst()
        .orElse(pipelines.get(0))
        .name();
  }

  /** One pipeline that pays, and one that then fetches the replies, as far as there are any. */
  List<Pipeline> payoutExamples() {
    return Stream.of(CompileSpec.class, ReceiveSpec.class)
        .flatMap(kind -> pipelines.stream().filter(it -> has(it, kind)).limit(1))
        .distinct()
        .toList();
  }

  private static boolean has(Pipeline pipeline, Class<?> kind) {
    return pipeline.jobs().stream().anyMatch(job -> kind.isInstance(job.spec()));
  }

  /** A database from CSV files takes the place of the demo's of the same name. */
  void fill(SpannerStandIn spanner, Instant now, PrintWriter out) {
    Company.around(now).writeTo(spanner);
    new Rewards(now).writeTo(spanner);
    databases.writeTo(spanner);
    databases.describe().forEach(out::println);
    pipelines.stream()
        .flatMap(pipeline -> pipeline.jobs().stream())
        .flatMap(job -> job.spec() instanceof ExportSpec e ? Stream.of(e.database()) : Stream.of())
        .distinct()
        .filter(name -> !spanner.databaseNames().contains(name))
        .forEach(
            name ->
                out.printf(
                    "No database is named %s, so its export will halt. Put its tables in"
                        + " data/%s/TABLE.csv beside the pipelines, and start the sandbox again.%n",
                    name, name));
  }
}
