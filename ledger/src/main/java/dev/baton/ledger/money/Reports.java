package dev.baton.ledger.money;

import dev.baton.ledger.Claim;
import dev.baton.ledger.Db;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The reports that are built for partners. */
public final class Reports {
  private final Db db;

  Reports(Db db) {
    this.db = db;
  }

  /** Where a report stands. */
  public enum State {
    BUILT,
    /** An attempt has set out to show it, so the partner may have it. */
    TRIED,
    DELIVERED,
    /** By a later version. */
    REPLACED
  }

  /** One version of a report. */
  public record Report(
      long id,
      String partner,
      String name,
      String object,
      StoredObject stored,
      State state,
      Instant builtAt) {}

  /** What an earlier attempt of this job and generation recorded. */
  public Optional<Report> madeBy(Claim claim) {
    return where(
            "run_id = ? AND job = ? AND generation = ?",
            claim.run(),
            claim.job(),
            claim.generation())
        .stream()
        .findFirst();
  }

  /** One more than the versions of this run and job that the partner may have. */
  public int nextVersion(Claim claim) {
    return 1
        + where(
                "run_id = ? AND job = ? AND state IN ('TRIED', 'DELIVERED')",
                claim.run(),
                claim.job())
            .size();
  }

  /** Records a version, in place of any that no attempt has tried to deliver. */
  public void add(Claim claim, String partner, String name, String object, StoredObject stored) {
    db.sql(
            "UPDATE reports SET state = 'REPLACED' WHERE run_id = ? AND job = ? AND state = 'BUILT'",
            claim.run(),
            claim.job())
        .update();
    db.sql(
            "INSERT INTO reports VALUES (DEFAULT, ?, ?, ?, ?, ?, ?, ?, ?, ?, 'BUILT')",
            partner,
            claim.run(),
            claim.job(),
            claim.generation(),
            name,
            object,
            stored.bytes(),
            stored.sha256(),
            db.now())
        .update();
  }

  /** Oldest first. */
  public List<Report> unsent(String partner) {
    return where("partner = ? AND state IN ('BUILT', 'TRIED')", partner);
  }

  /** False if it is not in the state {@code from}. */
  public boolean move(Report report, State from, State to) {
    return db.sql("UPDATE reports SET state = ? WHERE id = ? AND state = ?", to, report.id(), from)
            .update()
        > 0;
  }

  private List<Report> where(String condition, Object... parameters) {
    return db.sql("SELECT * FROM reports WHERE " + condition + " ORDER BY id", parameters)
        .query(
            (row, n) ->
                new Report(
                    row.getLong("id"),
                    row.getString("partner"),
                    row.getString("name"),
                    row.getString("object"),
                    new StoredObject(row.getLong("bytes"), row.getString("sha256")),
                    State.valueOf(row.getString("state")),
                    Objects.requireNonNull(Db.instant(row, "built_at"))))
        .list();
  }
}
