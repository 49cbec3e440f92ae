package dev.baton.sandbox.sql;

import dev.baton.sandbox.Result;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.bigquery.BigQueryStandIn;
import dev.baton.sandbox.bigquery.Faults;
import dev.baton.sandbox.bigquery.ReceivedJob;
import java.util.List;
import java.util.function.Predicate;

/** A pipeline with the one job {@code totals}, for tests that vary its SQL and its keys. */
record Nightly(Sandbox sandbox) {
  static final String SATURDAY = "2027-01-02";
  static final String SUNDAY = "2027-01-03";
  static final String MONDAY = "2027-01-04";
  static final String STABLE = "baton.nightly__totals";
  static final String DAY = "SELECT @business_date AS day";
  static final Predicate<ReceivedJob> BUILD = job -> job.builds("totals");

  Nightly define(String sql) {
    return define(sql, "");
  }

  /** The keys are those of {@code sql:}, each after a comma. */
  Nightly define(String sql, String keys) {
    return define(sql, keys, "");
  }

  Nightly define(String sql, String keys, String jobKeys) {
    sandbox.file("totals.sql", sql);
    return jobs("totals: { sql: { file: totals.sql" + keys + " }" + jobKeys + " }");
  }

  Nightly jobs(String jobs) {
    sandbox.file(
        "nightly.yaml",
        "name: nightly\nzone: Asia/Tokyo\nschedule: '0 1 * * *'\njobs:\n" + jobs.indent(2));
    return this;
  }

  Result run(String date) {
    return sandbox.run("nightly", date);
  }

  Result redo(String date) {
    return sandbox.redo("nightly", date, "totals");
  }

  BigQueryStandIn bigQuery() {
    return sandbox.standIns().bigQuery();
  }

  Faults faults() {
    return bigQuery().faults();
  }

  List<ReceivedJob> received(Predicate<ReceivedJob> which) {
    return bigQuery().jobs().stream().filter(which).toList();
  }

  /** The rows under the stable name, each as its values with spaces between. */
  List<String> published() {
    return rows(STABLE);
  }

  List<String> rows(String table) {
    return bigQuery().rows(table).stream()
        .map(row -> String.join(" ", row.values().stream().map(String::valueOf).toList()))
        .toList();
  }
}
