package dev.baton.ledger.money;

import dev.baton.ledger.Claim;
import dev.baton.ledger.Db;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Objects;

/** The files that were taken from partners, and the runs that were waiting for them. */
public final class Arrivals {
  private final Db db;

  Arrivals(Db db) {
    this.db = db;
  }

  /** False if it is known already. */
  public boolean add(String partner, Fact.Received file) {
    return db.sql(
                "INSERT INTO arrivals (object, partner, name, sha256, at) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                file.object(),
                partner,
                file.name(),
                file.sha256(),
                file.at())
            .update()
        > 0;
  }

  /** Those whose whole name fits the regular expression, oldest first. */
  public List<Fact.Received> named(String partner, String regex) {
    return db.sql(
            "SELECT * FROM arrivals WHERE partner = ? AND name ~ ? ORDER BY number", partner, regex)
        .query(Arrivals::read)
        .list();
  }

  /** The same, of those since that time which no run of the job has used. */
  public List<Fact.Received> unused(String partner, String regex, Instant since, Claim job) {
    return db.sql(
            """
            SELECT * FROM arrivals a WHERE partner = ? AND name ~ ? AND at >= ? AND NOT EXISTS (
              SELECT FROM expected e WHERE (e.object, pipeline, job) = (a.object, ?, ?))
            ORDER BY number
            """,
            partner,
            regex,
            since,
            job.run().pipeline(),
            job.job())
        .query(Arrivals::read)
        .list();
  }

  /** The same, of those that the job has used in this run. */
  public List<Fact.Received> used(String partner, String regex, Claim job) {
    return db.sql(
            """
            SELECT * FROM arrivals JOIN expected USING (object)
            WHERE partner = ? AND name ~ ? AND run_id = ? AND job = ? ORDER BY number
            """,
            partner,
            regex,
            job.run(),
            job.job())
        .query(Arrivals::read)
        .list();
  }

  public void use(Fact.Received file, Claim job) {
    db.sql(
            "INSERT INTO expected VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
            file.object(),
            job.run().pipeline(),
            job.job(),
            job.run())
        .update();
  }

  static Fact.Received read(ResultSet row, int n) throws SQLException {
    return new Fact.Received(
        row.getString("name"),
        row.getString("sha256"),
        row.getString("object"),
        Objects.requireNonNull(Db.instant(row, "at")));
  }
}
