package dev.baton.ledger;

import dev.baton.ledger.alert.Outbox;
import dev.baton.ledger.money.Books;
import dev.baton.ledger.retention.OldExports;
import dev.baton.ledger.retention.OldRows;
import dev.baton.ledger.retention.OldTables;
import dev.baton.ledger.retention.Shelf;
import dev.baton.ledger.watch.Findings;
import dev.baton.ledger.watch.History;
import dev.baton.ledger.watch.Watches;
import java.time.Clock;
import java.time.Instant;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;

/** The way in to the ledger. Its parts hold no state, and are safe to share between threads. */
public final class Ledger {
  private final DataSource dataSource;
  private final Db db;

  public Ledger(DataSource dataSource, Clock clock) {
    this.dataSource = dataSource;
    this.db = new Db(dataSource, clock);
  }

  /** Brings the schema up to date. Workers may do so at the same time. */
  public void migrate() {
    Flyway.configure().dataSource(dataSource).locations("classpath:db/baton").load().migrate();
  }

  public Books books() {
    return new Books(db);
  }

  public Timetables timetables() {
    return new Timetables(db);
  }

  public Runs runs() {
    return new Runs(db);
  }

  public Openings openings() {
    return new Openings(db);
  }

  public Excuses excuses() {
    return new Excuses(db);
  }

  public Jobs jobs() {
    return new Jobs(db);
  }

  public Attempts attempts() {
    return new Attempts(db);
  }

  public Savepoints savepoints() {
    return new Savepoints(db);
  }

  public PipelineSavepoints pipelineSavepoints() {
    return new PipelineSavepoints(db);
  }

  public RunTables runTables() {
    return new RunTables(db);
  }

  public OldTables oldTables(Instant before) {
    return new OldTables(db, before);
  }

  public OldExports oldExports(Instant before) {
    return new OldExports(db, before);
  }

  public OldRows oldRows(Shelf shelf, Instant before) {
    return new OldRows(db, shelf, before);
  }

  public Publishes publishes() {
    return new Publishes(db);
  }

  public Outbox outbox() {
    return new Outbox(db);
  }

  public RefusedStarts refusedStarts() {
    return new RefusedStarts(db);
  }

  public Flags flags() {
    return new Flags(db);
  }

  public Watches watches() {
    return new Watches(db);
  }

  public Findings findings() {
    return new Findings(db);
  }

  public History history() {
    return new History(db);
  }

  public Steering steering() {
    return new Steering(db);
  }
}
