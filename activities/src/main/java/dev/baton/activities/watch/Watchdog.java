package dev.baton.activities.watch;

import dev.baton.activities.tick.Periodic;
import dev.baton.definitions.PipelineFolder;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.CannotGetJdbcConnectionException;
import org.springframework.transaction.CannotCreateTransactionException;

/** Looks at every pipeline at each tick. Any number of workers may each run one. */
public final class Watchdog implements Periodic {
  /** Stands in for the pipeline of a file that has never loaded. No pipeline can have this name. */
  private static final String UNNAMED = "(new file)";

  private final String worker = UUID.randomUUID().toString();
  private final Map<String, PipelineWatch> watches = new HashMap<>();
  private final PipelineFolder folder;
  private final Ledger ledger;
  private final WatchSettings settings;
  private final Consumer<Pass> observer;
  private final @Nullable DeadMan deadMan;
  private @Nullable Definitions definitions;

  /** The observer is told of each pass, also of one that failed. */
  public Watchdog(
      PipelineFolder folder, Ledger ledger, WatchSettings settings, Consumer<Pass> observer) {
    this.folder = folder;
    this.ledger = ledger;
    this.settings = settings;
    this.observer = observer;
    String url = settings.deadManUrl();
    this.deadMan = url == null || url.isBlank() ? null : new DeadMan(url);
  }

  @Override
  public Duration period() {
    return settings.every();
  }

  @Override
  public synchronized void tick(Instant now) {
    List<Outlook> outlooks = new ArrayList<>();
    Map<String, RuntimeException> failures = new HashMap<>();
    Map<String, Long> backlog = Map.of();
    try {
      // First, so that what this pass raises has had its chance to go before it counts.
      backlog = ledger.watches().backlog();
      pass(now, outlooks, failures);
    } catch (RuntimeException e) {
      failures.put("any pipeline", e);
    }
    List<String> reasons = new ArrayList<>();
    failures.forEach(
        (what, e) ->
            reasons.add(
                "The watchdog cannot judge %s: %s. The worker's log says more."
                    .formatted(what, e.getClass().getSimpleName())));
    observer.accept(new Pass(now, outlooks, backlog, reasons));
    if (!failures.isEmpty()) {
      throw failures.values().iterator().next();
    }
    if (deadMan != null) {
      deadMan.ping();
    }
  }

  private void pass(Instant now, List<Outlook> outlooks, Map<String, RuntimeException> failures) {
    Set<String> names = new TreeSet<>(ledger.watches().subjects());
    boolean toldOfStray = names.remove(UNNAMED);
    Definitions read = definitions;
    if (read == null || !now.isBefore(read.goodUntil())) {
      read = Definitions.read(folder, ledger.watches().present(), now);
      definitions = read;
    }
    names.addAll(read.loaded().keySet());
    for (String name : names) {
      PipelineWatch watch =
          watches.computeIfAbsent(name, n -> new PipelineWatch(ledger, settings, n, worker));
      try {
        outlooks.add(
            watch.judge(read.loaded().get(name), read.broken().getOrDefault(name, List.of()), now));
      } catch (CannotGetJdbcConnectionException | CannotCreateTransactionException ledgerDown) {
        throw ledgerDown;
      } catch (RuntimeException e) {
        failures.put(name, e);
      }
    }
    if (toldOfStray || !read.stray().isEmpty()) {
      outlooks.add(stray(read, now));
    }
  }

  private Outlook stray(Definitions read, Instant now) {
    List<Finding> findings = new ArrayList<>();
    if (!read.stray().isEmpty()) {
      Alert alert = Alert.of(Event.BROKEN_DEFINITION, UNNAMED, Definitions.describe(read.stray()));
      findings.add(Finding.of(alert.quiet().withCommand("baton validate")));
    }
    Episodes episodes = new Episodes(ledger, UNNAMED, false, false, now);
    return Outlook.of(
        UNNAMED, ledger.watches().exclusively(UNNAMED, () -> episodes.update(findings)));
  }
}
