package dev.baton.ledger.money;

import dev.baton.ledger.Db;
import java.util.function.Function;

/** The way in to all that partners have sent. */
public final class Inbox {
  private final Db db;

  Inbox(Db db) {
    this.db = db;
  }

  public Sightings sightings() {
    return new Sightings(db);
  }

  public Arrivals arrivals() {
    return new Arrivals(db);
  }

  public ReplyFiles files() {
    return new ReplyFiles(db);
  }

  /** Runs the work in one transaction, at whose end what it has staged is dropped. */
  public <T> T matching(Function<Matching, T> work) {
    return db.transaction(() -> work.apply(new Matching(db)));
  }

  public Verdicts verdicts() {
    return new Verdicts(db);
  }

  public News news(String replyFile) {
    return new News(db, replyFile);
  }

  public Doubts doubts() {
    return new Doubts(db);
  }

  public Silences silences() {
    return new Silences(db);
  }
}
