package dev.baton.starter.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.definitions.Loaded;
import dev.baton.starter.schedule.Scheduled;
import dev.baton.starter.schedule.Schedules;
import dev.baton.starter.schedule.Sync;
import dev.baton.starter.status.StatusJson;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "schedules",
    description = "Sync, list, pause or resume the pipelines' Schedules in Temporal.",
    subcommands = {
      SchedulesCommand.SyncAll.class,
      SchedulesCommand.ListAll.class,
      SchedulesCommand.Pause.class,
      SchedulesCommand.Resume.class
    })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class SchedulesCommand {
  private static final String NONE = "Baton has no schedule.";

  @Command(name = "sync", description = "Make the Schedules what the folder says, as workers do.")
  static final class SyncAll extends Connected {
    @Mixin Folder folder;

    @Override
    public Integer call() {
      Loaded loaded = folder.open().load();
      List<Sync.Change> changes =
          new Sync(new Schedules(connections.temporal()))
              .apply(loaded, connections.clock().instant());
      ObjectNode all = JsonNodeFactory.instance.objectNode();
      ArrayNode list = all.putArray("schedules");
      changes.forEach(
          c ->
              list.addObject()
                  .put("pipeline", c.pipeline())
                  .put("outcome", StatusJson.name(c.outcome()))
                  .put("why", c.why()));
      ArrayNode faults = all.putArray("faults");
      loaded.faults().forEach(fault -> faults.add(fault.toString()));
      String lines =
          changes.stream()
              .map(
                  c ->
                      "%-9s  %s  %s"
                          .formatted(StatusJson.name(c.outcome()), c.pipeline(), c.why())
                          .strip())
              .collect(Collectors.joining("\n"));
      print(all, changes.isEmpty() ? NONE : lines);
      if (!json) {
        loaded.faults().forEach(err()::println);
      }
      boolean failed = changes.stream().anyMatch(c -> c.outcome() == Sync.Outcome.FAILED);
      return failed || !loaded.faults().isEmpty() ? Cli.FAILED : 0;
    }
  }

  @Command(name = "list", description = "Show each Schedule, and when it fires next.")
  static final class ListAll extends Connected {
    @Override
    public Integer call() {
      List<Scheduled> all = new Schedules(connections.temporal()).list();
      int width = all.stream().mapToInt(one -> one.pipeline().length()).max().orElse(1);
      print(
          JsonNodeFactory.instance
              .arrayNode()
              .addAll(all.stream().map(SchedulesCommand::json).toList()),
          all.isEmpty()
              ? NONE
              : all.stream().map(one -> line(one, width)).collect(Collectors.joining("\n")));
      return 0;
    }
  }

  /** What pause and resume share. */
  abstract static class Switch extends Connected {
    @Parameters(paramLabel = "PIPELINE", description = "A pipeline's name.")
    String pipeline;

    @Mixin OptionalReason reason;

    final int show(Scheduled now) {
      print(json(now), line(now, 1));
      return 0;
    }
  }

  @Command(name = "pause", description = "Start no slot until it is resumed. Open runs go on.")
  static final class Pause extends Switch {
    @Override
    public Integer call() {
      return show(new Schedules(connections.temporal()).pause(pipeline, reason.sign()));
    }
  }

  @Command(
      name = "resume",
      description = "Go on from the next slot. `baton backfill` runs those that passed.")
  static final class Resume extends Switch {
    @Override
    public Integer call() {
      return show(new Schedules(connections.temporal()).resume(pipeline, reason.sign()));
    }
  }

  private static ObjectNode json(Scheduled one) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("pipeline", one.pipeline())
        .put("id", Schedules.id(one.pipeline()))
        .put("schedule", one.cron())
        .put("zone", one.zone())
        .put("paused", one.paused())
        .put("note", one.note())
        .put("next", Objects.toString(one.next(), null));
  }

  private static String line(Scheduled one, int width) {
    Instant next = one.next();
    String state =
        next == null
            ? (one.paused() ? "paused  " : "never fires  ") + one.note().replaceAll("\\p{Cc}", " ")
            : "next "
                + next.atZone(ZoneId.of(one.zone().isEmpty() ? "UTC" : one.zone()))
                    .toLocalDateTime();
    return ("%-" + width + "s  \"%s\" %s  %s")
        .formatted(one.pipeline(), one.cron(), one.zone(), state)
        .strip();
  }
}
