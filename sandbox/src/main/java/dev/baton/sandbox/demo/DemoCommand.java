package dev.baton.sandbox.demo;

import dev.baton.sandbox.LoopbackOnly;
import dev.baton.sandbox.Postgres;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxCli;
import dev.baton.sandbox.Teardown;
import dev.baton.sandbox.Workspace;
import dev.baton.sandbox.csv.Results;
import dev.baton.sandbox.http.ServiceStandIn;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** {@code baton demo}. */
@Command(
    name = "demo",
    description =
        "Run the shipped pipelines on stand-ins: recover a broken night, and pay merchants.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class DemoCommand implements Callable<Integer> {
  private static final Instant OPENING = NightlyAct.AS_OF.minus(Duration.ofHours(1));

  @Spec CommandSpec command;

  @Option(
      names = "--dir",
      paramLabel = "DIR",
      description = "Keep the published tables, and the files that the banks received, in DIR.")
  @Nullable Path dir;

  @Override
  public Integer call() throws IOException {
    PrintWriter out = command.commandLine().getOut();
    List<Act> acts = List.of(new NightlyAct(), new PayoutAct());
    LoopbackOnly.enforce(List.of());
    try (Teardown parts = new Teardown()) {
      Workspace workspace = parts.open(() -> Workspace.create(dir, "demo"));
      ReceivedCopies copies = dir == null ? null : ReceivedCopies.in(dir);
      out.println("Baton runs pipelines/nightly.yaml on stand-ins, with a clock that skips ahead.");
      Postgres postgres = parts.open(Postgres::new);
      ServiceStandIn service = parts.open(ServiceStandIn::start);
      Sandbox sandbox = parts.open(() -> new Sandbox(workspace.folder(), OPENING, postgres));
      sandbox.set("baton.pipelines", SandboxCli.shippedPipelines().toString());
      Stage stage = new Stage(sandbox, service, out);
      acts.forEach(act -> act.prepare(stage));
      acts.forEach(act -> act.play(stage));

      out.println();
      if (copies != null) {
        new Results(sandbox.standIns().bigQuery(), service, workspace.folder()).close();
        out.println("The tables and the calls are in " + workspace.folder() + ".");
        copies.replace(market -> sandbox.standIns().bank(market.partner()).received());
        out.println("The banks' files are in " + copies.dir() + "/bank/PARTNER/received.");
      }
      out.println("Next: ./baton sandbox keeps all this up, for your own pipelines and data.");
      return 0;
    } catch (Stage.Untrue e) {
      command.commandLine().getErr().println(e.getMessage());
      return 1;
    }
  }
}
