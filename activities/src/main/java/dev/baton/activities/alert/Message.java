package dev.baton.activities.alert;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Letter;
import dev.baton.ledger.alert.Raised;
import dev.baton.workflows.Durations;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A letter in plain words, as of the moment that it is sent.
 *
 * @param link to the run in the Temporal UI
 */
record Message(Letter letter, Instant now, @Nullable String link) {
  private static final int CAUSES_SHOWN = 5;
  private static final int NAMES_SHOWN = 10;
  private static final int LONGEST_CAUSE = 1_800;
  private static final Duration LATE = Duration.ofMinutes(2);

  /** One line, such as {@code nightly/2027-01-04T01:00: posts_export halted}. */
  String title() {
    Alert first = letter.first();
    int count = letter.alerts().size();
    String more = letter.followUp() && !letter.recovery() ? " more" : "";
    String what = first.event().words();
    if (count > 1) {
      boolean jobs = alerts().allMatch(alert -> alert.job() != null);
      what = jobs ? count + more + " jobs " + what : what + " (" + count + more + ")";
    } else if (first.job() != null) {
      what = first.job() + " " + what;
    }
    String subject = oneRun() && first.run() != null ? first.run().toString() : first.pipeline();
    String title = (letter.recovery() ? "Recovered: " : "") + subject + ": " + what;
    return cut(title.replaceAll("[\\p{Cc}\\p{Zl}\\p{Zp}]+", " "), 200);
  }

  /** The causes, the time left and the way to recover. None is empty. */
  List<String> paragraphs() {
    if (letter.recovery()) {
      Instant end =
          letter.alerts().stream()
              .map(Raised::resolvedAt)
              .filter(Objects::nonNull)
              .max(Instant::compareTo)
              .orElse(now);
      return List.of("It needs no more attention. It lasted " + span(raisedAt(), end) + ".");
    }
    List<String> paragraphs = new ArrayList<>(causes());
    if (isOver()) {
      paragraphs.add("It has recovered since.");
    } else {
      timeLeft().ifPresent(paragraphs::add);
      List<String> commands =
          alerts().map(Alert::command).filter(Objects::nonNull).distinct().toList();
      if (!commands.isEmpty()) {
        paragraphs.add("To recover: " + some(commands, "\n"));
      }
    }
    if (raisedAt().plus(LATE).isBefore(now)) {
      paragraphs.add("This was raised " + span(raisedAt(), now) + " ago.");
    }
    return paragraphs;
  }

  /** The paragraphs and the link. */
  String body() {
    return Stream.concat(paragraphs().stream(), Stream.ofNullable(link)).collect(joining("\n\n"));
  }

  Optional<String> timeLeft() {
    return alerts()
        .map(Alert::cutoff)
        .filter(Objects::nonNull)
        .min(Instant::compareTo)
        .map(
            cutoff ->
                cutoff.isAfter(now)
                    ? span(now, cutoff) + " left to the cutoff at " + cutoff + "."
                    : "The cutoff at " + cutoff + " passed " + span(cutoff, now) + " ago.");
  }

  /** Whether all that it tells of was resolved before it could be sent. */
  boolean isOver() {
    return letter.alerts().stream().allMatch(raised -> raised.resolvedAt() != null);
  }

  Instant raisedAt() {
    return letter.alerts().get(0).raisedAt();
  }

  /** At most that many chars, and never half of a character. */
  static String cut(String text, int most) {
    if (text.length() <= most) {
      return text;
    }
    return text.substring(0, most - (Character.isHighSurrogate(text.charAt(most - 2)) ? 2 : 1))
        + "…";
  }

  private List<String> causes() {
    var byCause = alerts().collect(groupingBy(Alert::cause, LinkedHashMap::new, toList()));
    List<String> causes = new ArrayList<>();
    List<Alert> rest = new ArrayList<>();
    byCause.forEach(
        (cause, alerts) -> {
          if (causes.size() == CAUSES_SHOWN) {
            rest.addAll(alerts);
          } else if (letter.alerts().size() > 1) {
            causes.add(names(alerts) + ": " + cut(cause, LONGEST_CAUSE / 2));
          } else if (!cause.isBlank()) {
            causes.add(cut(cause, LONGEST_CAUSE));
          }
        });
    if (!rest.isEmpty()) {
      causes.add("With other causes, which the worker's log has: " + names(rest));
    }
    return causes;
  }

  private String names(List<Alert> alerts) {
    boolean oneRun = oneRun();
    return some(alerts.stream().map(alert -> name(alert, oneRun)).toList(), ", ");
  }

  private static String name(Alert alert, boolean oneRun) {
    if (alert.run() == null) {
      return alert.pipeline();
    }
    if (alert.job() == null) {
      return alert.run().toString();
    }
    return oneRun ? alert.job() : alert.run().child(alert.job());
  }

  private static String some(List<String> all, String separator) {
    String rest = all.size() > NAMES_SHOWN ? " and " + (all.size() - NAMES_SHOWN) + " more" : "";
    return all.stream().limit(NAMES_SHOWN).collect(joining(separator)) + rest;
  }

  private static String span(Instant from, Instant to) {
    Duration span = Duration.between(from, to).abs();
    return span.toMinutes() == 0
        ? "under a minute"
        : Durations.text(span.truncatedTo(ChronoUnit.MINUTES));
  }

  private boolean oneRun() {
    return alerts().map(Alert::run).distinct().count() == 1;
  }

  private Stream<Alert> alerts() {
    return letter.alerts().stream().map(Raised::alert);
  }
}
