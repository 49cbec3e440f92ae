package dev.baton.ledger.money;

import dev.baton.ledger.Db;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What lay in a partner's folder when it was last looked at. */
public final class Sightings {
  private final Db db;

  Sightings(Db db) {
    this.db = db;
  }

  /**
   * One version of a file on the server.
   *
   * @param stamp its size and time
   * @param since when it was first seen with that stamp
   * @param object its copy in the bucket, if it has been fetched
   * @param taken whether that copy is among the {@link Arrivals}
   */
  public record Sighting(
      String name,
      String stamp,
      Instant since,
      @Nullable String object,
      @Nullable String sha256,
      boolean taken) {}

  /** Replaces the last look with this one, and returns it in order of name. */
  public List<Sighting> look(String partner, Map<String, String> stampsByName) {
    return new Books(db).locked(partner, () -> replace(partner, stampsByName));
  }

  /** Notes the copy, unless the file has changed or another worker has fetched it meanwhile. */
  public void fetched(String partner, Sighting sighting, Fact.Received copy) {
    db.sql(
            "UPDATE sightings SET object = ?, sha256 = ? WHERE (partner, name, stamp) = (?, ?, ?) AND object IS NULL",
            copy.object(),
            copy.sha256(),
            partner,
            sighting.name(),
            sighting.stamp())
        .update();
  }

  /** The next file of that name is a new one, even with the same size and time. */
  public void forget(String partner, String name) {
    db.sql("DELETE FROM sightings WHERE partner = ? AND name = ?", partner, name).update();
  }

  private List<Sighting> replace(String partner, Map<String, String> stamps) {
    db.sql(
            """
            DELETE FROM sightings s WHERE partner = ? AND NOT EXISTS (
              SELECT FROM unnest(?::text[], ?::text[]) seen (name, stamp)
              WHERE (seen.name, seen.stamp) = (s.name, s.stamp))
            """,
            partner,
            stamps.keySet(),
            stamps.values())
        .update();
    db.sql(
            "INSERT INTO sightings SELECT ?, unnest(?::text[]), unnest(?::text[]), ? ON CONFLICT DO NOTHING",
            partner,
            stamps.keySet(),
            stamps.values(),
            db.now())
        .update();
    return db.sql(
            """
            SELECT *, EXISTS (SELECT FROM arrivals a WHERE a.object = s.object) AS taken
            FROM sightings s WHERE partner = ? ORDER BY name COLLATE "C"
            """,
            partner)
        .query(
            (row, n) ->
                new Sighting(
                    row.getString("name"),
                    row.getString("stamp"),
                    Objects.requireNonNull(Db.instant(row, "since")),
                    row.getString("object"),
                    row.getString("sha256"),
                    row.getBoolean("taken")))
        .list();
  }
}
