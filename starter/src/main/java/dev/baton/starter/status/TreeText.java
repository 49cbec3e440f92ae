package dev.baton.starter.status;

import dev.baton.ledger.NodeRecord;
import dev.baton.ledger.NodeRecord.State;
import dev.baton.ledger.Output;
import dev.baton.workflows.Durations;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** A run as lines of text. Each state is a word; colour only repeats it. */
public record TreeText(Status status, Instant now, boolean colour) {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("MMM d HH:mm", Locale.ENGLISH);
  private static final List<State> MOST_URGENT_FIRST =
      List.of(
          State.HALTED,
          State.RETRYING,
          State.RUNNING,
          State.WAITING,
          State.SKIPPED,
          State.OFF,
          State.DONE,
          State.LEFT_OUT);

  public String heading() {
    return "%s  %s  %d of %d jobs  as of %s"
        .formatted(
            status.run().id(),
            Status.word(status.record().state()),
            status.finishedJobs(),
            status.tree().jobs().size(),
            DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                status.run().asOf().atZone(status.run().zone())));
  }

  /** The heading and the nodes. If they are too many, those that most need a look are kept. */
  public List<String> lines(int most) {
    List<NodeRecord> nodes =
        status.tree().nodes().stream().filter(n -> !n.ancestors().isEmpty()).toList();
    int room = nodes.size() < most ? nodes.size() : Math.max(0, most - 2);
    Set<String> shown =
        nodes.stream()
            .sorted(
                Comparator.comparing(node -> MOST_URGENT_FIRST.indexOf(status.tree().state(node))))
            .limit(room)
            .map(NodeRecord::name)
            .collect(Collectors.toSet());
    int width = nodes.stream().mapToInt(node -> indented(node).length()).max().orElse(1);
    List<String> lines = new ArrayList<>(List.of(heading()));
    nodes.stream()
        .filter(node -> shown.contains(node.name()))
        .forEach(node -> lines.add(line(node, ("%-" + width + "s").formatted(indented(node)))));
    if (room < nodes.size()) {
      lines.add("  and " + (nodes.size() - room) + " more");
    }
    return lines;
  }

  /** One node, under this label. */
  public String line(NodeRecord node, String label) {
    State state = status.tree().state(node);
    return (label
            + "  "
            + paint(state, "%-8s".formatted(Status.word(state)))
            + "  "
            + detail(node, state))
        .stripTrailing();
  }

  private String detail(NodeRecord node, State state) {
    Output output = node.output();
    Instant notBefore = node.notBefore();
    if (output != null) {
      return (status.doneBefore(node) ? "earlier" : took(node)) + ", " + output.summary();
    }
    if (state == State.WAITING && notBefore != null && notBefore.isAfter(now)) {
      return "not before " + TIME.format(notBefore.atZone(status.run().zone()));
    }
    String cause = node.cause() == null ? "" : node.cause().replaceAll("\\p{Cc}", " ");
    if (node.isJob() && state == State.RUNNING) {
      return took(node) + (cause.isEmpty() ? "" : ", after: " + cause);
    }
    return cause;
  }

  private String took(NodeRecord job) {
    Instant start = status.lastTried().getOrDefault(job.name(), now);
    Instant end = job.endedAt() == null ? now : job.endedAt();
    return Durations.text(end.isBefore(start) ? Duration.ZERO : Duration.between(start, end));
  }

  private static String indented(NodeRecord node) {
    return "  ".repeat(node.ancestors().size()) + node.name();
  }

  private String paint(State state, String text) {
    int code =
        switch (state) {
          case HALTED -> 31;
          case DONE -> 32;
          case RETRYING, SKIPPED, OFF -> 33;
          case RUNNING -> 36;
          case WAITING, LEFT_OUT -> 2;
        };
    return colour ? "\033[" + code + "m" + text + "\033[0m" : text;
  }
}
