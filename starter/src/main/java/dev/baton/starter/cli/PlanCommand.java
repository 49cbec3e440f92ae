package dev.baton.starter.cli;

import dev.baton.definitions.Pipeline;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code baton plan}: a pipeline's graph, with the needs that its tables imply. */
@Command(name = "plan", description = "Print a pipeline's graph, from its files alone.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class PlanCommand implements Callable<Integer> {
  /** In lower case, as they are typed. */
  enum Format {
    text,
    mermaid
  }

  @Spec CommandSpec spec;

  @Parameters(paramLabel = "PIPELINE", description = "The pipeline's name.")
  String name;

  @Mixin Folder folder;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text or mermaid. Default: text.")
  Format format = Format.text;

  @Option(names = "--mermaid", description = "The same as --format mermaid.")
  boolean mermaid;

  @Override
  public Integer call() {
    Pipeline pipeline = folder.open().find(name);
    PrintWriter out = spec.commandLine().getOut();
    (mermaid || format == Format.mermaid ? MermaidPlan.lines(pipeline) : TextPlan.lines(pipeline))
        .forEach(out::println);
    out.flush();
    return 0;
  }
}
