package dev.baton.ledger.money;

import static java.util.stream.Collectors.toMap;

import dev.baton.ledger.Db;
import dev.baton.ledger.Json;
import dev.baton.workflows.Refusal;
import dev.baton.workflows.RunId;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Questions about files. It changes nothing. */
public final class FileIndex {
  private final Db db;

  FileIndex(Db db) {
    this.db = db;
  }

  /**
   * The numbers for a partner's next file.
   *
   * @param inDay counts from 1 on the day of its creation
   */
  public record Numbers(long file, long trace, int inDay) {}

  /** A file with what its batch says. */
  public record Listed(FileRecord record, RunId run, String currency) {}

  /** A payout, with no name and no whole account number. */
  public record Line(String reference, String payee, long amount, String account, String state) {}

  /** The numbers after those of every file, voided or not, and no less than the opening ones. */
  public Numbers next(String partner, long firstFile, long firstTrace, Instant dayStart) {
    return db.sql(
            """
            SELECT greatest(max(number) + 1, ?) AS file, greatest(max(first_trace + payouts), ?) AS trace,
                   1 + count(*) FILTER (WHERE built_at >= ?) AS in_day
            FROM files WHERE partner = ?
            """,
            firstFile,
            firstTrace,
            dayStart,
            partner)
        .query(
            (row, n) ->
                new Numbers(row.getLong("file"), row.getLong("trace"), row.getInt("in_day")))
        .single();
  }

  /** What the file's folder holds, by name. */
  public Map<String, StoredObject> objects(String file) {
    return db
        .sql("SELECT * FROM file_objects WHERE file = ?", file)
        .query(
            (row, n) ->
                Map.entry(
                    row.getString("name"),
                    new StoredObject(row.getLong("bytes"), row.getString("sha256"))))
        .list()
        .stream()
        .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  /** The intent whose outcome is not known. Empty unless the file is unknown. */
  public Optional<Fact.Intended> openIntent(String file) {
    return db.sql("SELECT * FROM files WHERE id = ? AND state = 'UNKNOWN'", file)
        .query(
            (row, n) ->
                new Fact.Intended(
                    file,
                    row.getInt("intents"),
                    row.getString("intent_tag"),
                    Objects.requireNonNull(Db.instant(row, "intended_at")),
                    Objects.requireNonNull(Db.instant(row, "intent_deadline"))))
        .optional();
  }

  /** Refuses an id that the ledger does not know. */
  public Listed get(String file) {
    return where("f.id = ?", file).stream()
        .findFirst()
        .orElseThrow(
            () ->
                new Refusal(
                    "The ledger has no file \"%s\". baton files list shows the ids."
                        .formatted(file)));
  }

  /** The latest files of one partner or all, and every one that is unsent or unknown. */
  public List<Listed> latest(@Nullable String partner, int most) {
    return where(
        """
        f.partner = coalesce(?, f.partner) AND (state IN ('BUILT', 'UNKNOWN') OR f.id IN (
          SELECT id FROM files WHERE partner = coalesce(?, partner) ORDER BY built_at DESC, number DESC LIMIT ?))
        """,
        partner,
        partner,
        most);
  }

  public List<Listed> unknown() {
    return where("state = 'UNKNOWN'");
  }

  /** What the journal says of the file after it was built, oldest first. */
  public List<Fact> history(PaymentFile file) {
    return db.sql(
            "SELECT fact FROM journal WHERE partner = ? AND ? IN (fact::json->>'file', fact::json->>'referenceOrFile') ORDER BY number",
            file.partner(),
            file.id())
        .query((row, n) -> Json.read(row.getString("fact"), Fact.class))
        .list();
  }

  /** The file's first payouts. */
  public List<Line> lines(PaymentFile file, int most, UnaryOperator<String> mask) {
    return db.sql(
            """
            SELECT *, coalesce(details::json->>'iban', details::json->>'account_number') AS account
            FROM payout_states WHERE reference BETWEEN ? AND ? ORDER BY reference LIMIT ?
            """,
            file.firstReference(),
            file.lastReference(),
            most)
        .query(
            (row, n) ->
                new Line(
                    row.getString("reference"),
                    row.getString("payee"),
                    row.getLong("amount"),
                    mask.apply(row.getString("account")),
                    row.getString("state").toLowerCase(Locale.ROOT)))
        .list();
  }

  private List<Listed> where(String condition, @Nullable Object... parameters) {
    return db.sql(
            "SELECT f.*, run_id, currency FROM files f JOIN batches b ON b.id = batch WHERE %s ORDER BY f.partner, number"
                .formatted(condition),
            parameters)
        .query(
            (row, n) ->
                new Listed(
                    PaymentFiles.read(row, n),
                    RunId.parse(row.getString("run_id")),
                    row.getString("currency")))
        .list();
  }
}
