package dev.baton.starter.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.definitions.slot.Run;
import dev.baton.definitions.spec.Form;
import dev.baton.definitions.spec.Names;
import dev.baton.definitions.yaml.Units;
import dev.baton.starter.Starter;
import dev.baton.starter.schedule.Backfill;
import dev.baton.starter.schedule.Backfill.Slot;
import dev.baton.starter.status.Status;
import dev.baton.starter.status.StatusJson;
import dev.baton.workflows.Refusal;
import java.time.LocalDate;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "backfill",
    description = "Run the slots of past days that are not done, oldest first.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class BackfillCommand extends Connected {
  @Parameters(index = "0", paramLabel = "PIPELINE", description = "A pipeline's name.")
  String pipeline;

  @Parameters(index = "1", paramLabel = "FROM", description = "The first business date.")
  String from;

  @Parameters(index = "2", paramLabel = "TO", description = "The last business date.")
  String to;

  @Option(
      names = "--concurrency",
      paramLabel = "N",
      defaultValue = "1",
      description = "How many runs may be open at once. Default: 1.")
  int concurrency;

  @Option(names = "--dry-run", description = "List the slots, and start nothing.")
  boolean dryRun;

  @Override
  public Integer call() throws InterruptedException {
    if (concurrency < 1 || concurrency > Backfill.MAX_CONCURRENCY) {
      throw new Refusal("--concurrency must be from 1 to " + Backfill.MAX_CONCURRENCY + ".");
    }
    LocalDate first = date("FROM", from);
    LocalDate last = date("TO", to);
    Backfill backfill = new Backfill(connections.ledger());
    Map<Run, Slot> slots = new LinkedHashMap<>();
    backfill
        .plan(pipeline, finder().timetable(pipeline), first, last, connections.clock().instant())
        .forEach(slot -> slots.put(slot.run(), slot));
    List<Run> toDo = in(Backfill.State.TO_DO, slots.values()).stream().map(Slot::run).toList();
    if (dryRun && !json) {
      slots.values().forEach(slot -> out().println(BackfillProgress.line(slot)));
    } else if (!dryRun && !toDo.isEmpty()) {
      try (BackfillProgress progress = new BackfillProgress(this, toDo.size())) {
        backfill.start(
            toDo,
            new Starter(connections.temporal()),
            concurrency,
            progress::started,
            slot -> {
              slots.put(slot.run(), slot);
              progress.ended(slot);
            });
      }
    }
    return report(slots.values());
  }

  private int report(Collection<Slot> slots) {
    List<Slot> failed = in(Backfill.State.FAILED, slots);
    String tally =
        slots.stream()
            .collect(Collectors.groupingBy(Slot::state, TreeMap::new, Collectors.counting()))
            .entrySet()
            .stream()
            .map(count -> count.getValue() + " " + Status.word(count.getKey()))
            .collect(Collectors.joining(", "));
    String message =
        "%s from %s to %s: %s.".formatted(pipeline, from, to, slots.isEmpty() ? "no slots" : tally);
    ObjectNode all = JsonNodeFactory.instance.objectNode().put("pipeline", pipeline);
    all.put("state", dryRun ? "planned" : failed.isEmpty() ? "succeeded" : "failed")
        .put("message", message);
    ArrayNode runs = all.putArray("runs");
    slots.forEach(
        slot -> runs.add(StatusJson.of(slot.run(), StatusJson.name(slot.state()), slot.message())));
    String again = "%nThe same command tries only these again:%n".formatted();
    print(
        all,
        failed.isEmpty()
            ? message
            : failed.stream()
                .map(slot -> "  " + slot.run().id())
                .collect(Collectors.joining("\n", message + again, "")));
    return failed.isEmpty() ? 0 : Cli.FAILED;
  }

  private static List<Slot> in(Backfill.State state, Collection<Slot> slots) {
    return slots.stream().filter(slot -> slot.state() == state).toList();
  }

  private static LocalDate date(String label, String text) {
    LocalDate date = Form.DATE.fits(text) ? Units.date(text) : null;
    if (date == null) {
      throw new Refusal(
          "%s must be %s, not %s.".formatted(label, Form.DATE.expected(), Names.quote(text)));
    }
    return date;
  }
}
