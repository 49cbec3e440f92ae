package dev.baton.sandbox.simulation;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Random;
import org.springframework.jdbc.core.JdbcTemplate;

/** The last few backups of the whole ledger, each of one instant, with its sequences. */
final class Backups {
  private static final int KEPT = 3;

  private final JdbcTemplate sql;
  private final List<String> tables;
  private int taken;

  Backups(JdbcTemplate sql) {
    this.sql = sql;
    tables =
        sql.query(
            "SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename NOT LIKE 'flyway%'",
            (row, n) -> row.getString(1));
  }

  /** Jobs may be at work meanwhile. */
  void take() {
    run(
        taken++ % KEPT,
        "BEGIN ISOLATION LEVEL REPEATABLE READ; DROP SCHEMA IF EXISTS @ CASCADE; CREATE SCHEMA @;"
            + each("CREATE TABLE @.# AS TABLE #;")
            + "CREATE TABLE @.counters AS SELECT sequencename::text, last_value FROM pg_sequences; COMMIT");
  }

  /** False if there is none yet. */
  boolean restoreAny(Random random) {
    if (taken == 0) {
      return false;
    }
    run(
        random.nextInt(Math.min(taken, KEPT)),
        "SET LOCAL session_replication_role = replica;"
            + each("DELETE FROM #; INSERT INTO # OVERRIDING SYSTEM VALUE TABLE @.#;")
            // Set as used: PostgreSQL shows no last value otherwise, and the next backup would lose
            // it.
            + "SELECT setval(sequencename, coalesce(last_value, 1)) FROM @.counters");
    return true;
  }

  private void run(int backup, String statements) {
    sql.execute(statements.replace("@", "backup" + backup));
  }

  private String each(String statement) {
    return tables.stream().map(table -> statement.replace("#", table)).collect(joining());
  }
}
