package dev.baton.sandbox.watch;

import com.zaxxer.hikari.HikariDataSource;
import dev.baton.activities.watch.Outlook;
import dev.baton.activities.watch.Pass;
import dev.baton.activities.watch.WatchSettings;
import dev.baton.activities.watch.Watchdog;
import dev.baton.definitions.Pipeline;
import dev.baton.definitions.PipelineFolder;
import dev.baton.definitions.slot.Run;
import dev.baton.definitions.slot.Slots;
import dev.baton.ledger.Claim;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.Output;
import dev.baton.ledger.RunRecord;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.alert.Raised;
import dev.baton.ledger.alert.Tier;
import dev.baton.sandbox.Postgres;
import dev.baton.workflows.run.Start;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/**
 * A watchdog with a folder, a ledger and no Temporal. The test plays the conductors' part in the
 * ledger. The pipeline is {@code p}, and the clock starts at 00:00 on Monday 4 January 2027.
 */
abstract class WatchCase {
  static final String DAILY = "schedule: '0 1 * * *'\n";

  @TempDir Path folder;
  final HikariDataSource pool = new HikariDataSource();
  volatile Instant now = Instant.parse("2027-01-04T00:00:00Z");
  volatile Pass last;
  Ledger ledger;
  Watchdog watchdog;

  @BeforeEach
  final void open() {
    pool.setDataSource(Postgres.shared().newLedger().dataSource());
    pool.setMinimumIdle(1);
    InstantSource time = () -> now;
    ledger = new Ledger(pool, time.withZone(ZoneOffset.UTC));
    watchdog = watchdog(folder, null);
  }

  @AfterEach
  final void close() {
    pool.close();
  }

  final Watchdog watchdog(Path pipelines, String deadMan) {
    Duration grace = Duration.ofMinutes(10);
    var settings = new WatchSettings(grace, grace, grace, Duration.ofMinutes(30), deadMan);
    return new Watchdog(new PipelineFolder(pipelines), ledger, settings, pass -> last = pass);
  }

  /** Writes the pipeline, and lets the watchdog see it. {@code JOB} stands for any work. */
  final void pipeline(String head, String jobs) throws IOException {
    Files.writeString(folder.resolve("p.yaml"), yaml("p", head, jobs));
    watchdog.tick(now);
  }

  static String yaml(String name, String head, String jobs) {
    String work = jobs.replace("JOB", "http: { url: 'http://127.0.0.1/never-called' }");
    return "name: " + name + "\nzone: UTC\n" + head + "jobs:\n" + work.indent(2);
  }

  /** Sets the clock to a time of the same day, or to a day of January and a time: 05T01:00. */
  final void at(String time) {
    String text = time.contains("T") ? "2027-01-" + time : now.toString().substring(0, 11) + time;
    now = Instant.parse(text + ":00Z");
  }

  final void tickAt(String... times) {
    for (String time : times) {
      at(time);
      watchdog.tick(now);
    }
  }

  /** Opens the latest slot's run, as its Schedule would. */
  final Run fire() {
    return open(null, List.of());
  }

  /** Opens a run, as a person would. */
  final Run start(String at, String... redo) {
    return open(at, List.of(redo));
  }

  final Run find(String at) {
    return Slots.choose("p", definition().timetable(), at, null, now, ledger.runs().of("p"));
  }

  private Pipeline definition() {
    return new PipelineFolder(folder).find("p");
  }

  private Run open(String at, List<String> redo) {
    Run run = find(at);
    String request = UUID.randomUUID().toString();
    var start =
        new Start(
            request, run.id(), run.asOf(), run.zone(), run.extra(), at == null, redo, List.of());
    ledger.openings().open(run, definition(), start);
    return run;
  }

  final Claim claim(Run run, String job) {
    int generation = ledger.jobs().find(run.id(), job).orElseThrow().work().generation();
    return ledger.attempts().claim(run.id(), job, generation, "worker").orElseThrow().claim();
  }

  final void finish(Claim claim) {
    ledger.attempts().finish(claim, Output.of("done"));
  }

  /** Does a job from now on, and moves the clock to its end. */
  final void work(Run run, String job, int minutes) {
    Claim claim = claim(run, job);
    now = now.plus(Duration.ofMinutes(minutes));
    finish(claim);
  }

  final void end(Run run, RunRecord.State state) {
    ledger.runs().close(ledger.runs().find(run.id()).orElseThrow(), state, "");
  }

  /** Does each job in no time, and closes the run. */
  final void succeed(Run run) {
    ledger.jobs().tree(run.id()).jobs().stream()
        .filter(job -> !job.state().finished())
        .forEach(job -> work(run, job.name(), 0));
    end(run, RunRecord.State.SUCCEEDED);
  }

  /**
   * Every warning and page but those of halts and retries, such as "MISSED a" or "STALLED,
   * resolved".
   */
  final List<String> alerts() {
    return raised().stream()
        .map(
            raised ->
                raised.alert().event()
                    + (raised.alert().job() == null ? "" : " " + raised.alert().job())
                    + (raised.resolvedAt() == null ? "" : ", resolved"))
        .toList();
  }

  final Alert alert(int index) {
    return raised().get(index).alert();
  }

  private List<Raised> raised() {
    return ledger.outbox().all().stream()
        .filter(r -> r.alert().tier() != Tier.FEED)
        .filter(r -> r.alert().event() != Event.HALTED && r.alert().event() != Event.RETRYING)
        .toList();
  }

  final Outlook outlook() {
    return last.pipelines().get(0);
  }
}
