package dev.baton.activities.watch;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.baton.activities.watch.Finding.Force;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.watch.Findings.Told;
import dev.baton.workflows.RunId;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Brings one pipeline's alerts in line with its findings. Those of a kind that turn up together
 * share an alert, which is resolved with the last of them.
 *
 * @param polls whether all findings of a kind share an alert for as long as it is open
 * @param frequent whether a missed slot may share the alert of one that was missed before it
 */
record Episodes(Ledger ledger, String pipeline, boolean polls, boolean frequent, Instant now) {
  /** So an outage of a frequent pipeline pages at most twice a day. */
  static final Duration SHARED_FOR = Duration.ofHours(12);

  private static final int NAMED = 5;

  /** Returns the findings that stand: those with an open alert, and those that are only shown. */
  List<Alert> update(List<Finding> found) {
    // A run that starts during a pass is found twice, and the later finding is the newer.
    Map<String, Finding> byKey = new LinkedHashMap<>();
    found.forEach(finding -> byKey.put(finding.key(), finding));
    List<Finding> findings = List.copyOf(byKey.values());
    List<Told> before = ledger.findings().of(pipeline);
    List<String> gone = new ArrayList<>();
    List<String> recovered = new ArrayList<>();
    List<Told> open = new ArrayList<>();
    for (Told told : before) {
      Finding finding = byKey.remove(told.key());
      if (finding == null) {
        gone.add(told.key());
      } else if (!told.recovered() && finding.force() == Force.RECOVERED) {
        recovered.add(told.key());
      } else if (!told.recovered()) {
        open.add(told);
      }
    }
    ledger.findings().forget(pipeline, gone);
    ledger.findings().recover(pipeline, recovered);
    Set<String> goingOn = open.stream().map(Told::episode).collect(toSet());
    before.stream()
        .filter(told -> !told.recovered() && !goingOn.contains(told.episode()))
        .map(Told::episode)
        .distinct()
        .forEach(ledger.outbox()::resolve);

    findings.stream()
        .filter(f -> byKey.containsKey(f.key()))
        .filter(f -> f.force() == Force.ALERTS || f.force() == Force.RECOVERED)
        .collect(groupingBy(Episodes::bundle, LinkedHashMap::new, toList()))
        .forEach((bundle, group) -> open.addAll(tell(bundle, group, open)));

    Set<String> standing = open.stream().map(Told::key).collect(toSet());
    return findings.stream()
        .filter(f -> f.force() == Force.SHOWN || standing.contains(f.key()))
        .map(Finding::alert)
        .toList();
  }

  /** Findings with other tags may be routed to other people, so they get an alert of their own. */
  private static String bundle(Finding finding) {
    Alert alert = finding.alert();
    return List.of(alert.event(), alert.tier(), finding.force(), new TreeMap<>(alert.tags()))
        .toString();
  }

  /** Returns those of the group that are now open. */
  private List<Told> tell(String bundle, List<Finding> group, List<Told> open) {
    List<Alert> alerts = group.stream().map(Finding::alert).toList();
    Alert first = alerts.get(0);
    boolean over = group.get(0).force() == Force.RECOVERED;
    boolean shared = !over && (polls || (frequent && first.event() == Event.NEVER_STARTED));
    Told joined =
        open.stream()
            .filter(told -> shared && bundle.equals(told.bundle()))
            .filter(told -> polls || told.raisedAt().plus(SHARED_FOR).isAfter(now))
            .findFirst()
            .orElse(null);
    // With the time in it, since an earlier alert may outlive the finding that it was named for.
    String episode = joined != null ? joined.episode() : first.key() + " " + now;
    if (joined == null) {
      ledger.outbox().raise(summary(episode, alerts, shared));
    }
    if (over) {
      ledger.outbox().resolve(episode);
    }
    Instant raisedAt = joined != null ? joined.raisedAt() : now;
    String joinable = shared ? bundle : null;
    List<Told> told =
        alerts.stream()
            .map(a -> new Told(a.key(), a.event(), a.run(), episode, joinable, raisedAt, over))
            .toList();
    ledger.findings().add(pipeline, told);
    return over ? List.of() : told;
  }

  private Alert summary(String episode, List<Alert> alerts, boolean shared) {
    Alert first = alerts.get(0);
    boolean oneRun = alerts.stream().allMatch(alert -> Objects.equals(alert.run(), first.run()));
    // A run's success resolves its alerts, so one that speaks for other runs too names none.
    boolean ofRun = oneRun && !shared;
    boolean slots = !oneRun && !polls && first.event() == Event.NEVER_STARTED;
    return new Alert(
        episode,
        first.event(),
        first.tier(),
        pipeline,
        ofRun ? first.run() : null,
        ofRun ? first.job() : null,
        first.tags(),
        first.cause() + others(alerts.subList(1, alerts.size()), oneRun),
        first.cutoff(),
        slots && first.command() != null ? backfill(alerts) : first.command());
  }

  private static String others(List<Alert> others, boolean oneRun) {
    if (others.isEmpty()) {
      return "";
    }
    List<String> names = others.stream().map(alert -> subject(alert, oneRun)).toList();
    String shown = names.stream().limit(NAMED - 1).collect(joining(", "));
    String rest = names.size() > NAMED ? ", ... " : ", ";
    return " The same goes for %d more: %s%s."
        .formatted(
            names.size(), shown, names.size() < NAMED ? "" : rest + names.get(names.size() - 1));
  }

  private static String subject(Alert alert, boolean oneRun) {
    RunId run = alert.run();
    if (run == null || oneRun) {
      return Objects.requireNonNullElse(alert.job(), alert.pipeline());
    }
    return alert.job() == null ? run.toString() : run.child(alert.job());
  }

  private String backfill(List<Alert> slots) {
    return "baton backfill %s %s %s"
        .formatted(pipeline, date(slots.get(0).run()), date(slots.get(slots.size() - 1).run()));
  }

  private static String date(@Nullable RunId run) {
    return Objects.requireNonNull(run).slot().substring(0, "2027-01-04".length());
  }
}
