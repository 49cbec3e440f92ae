package dev.baton.activities.export;

import com.google.spanner.admin.database.v1.Database;
import dev.baton.definitions.slot.Run;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;

/**
 * How far back a database can be read.
 *
 * @param period as Spanner writes it: a number of s, m, h or d
 */
record Retention(String database, Instant earliest, String period) {
  static Retention of(String name, Database database) {
    var earliest = database.getEarliestVersionTime();
    return new Retention(
        name,
        Instant.ofEpochSecond(earliest.getSeconds(), earliest.getNanos()),
        database.getVersionRetentionPeriod());
  }

  boolean covers(Run run) {
    return !run.asOf().isBefore(earliest);
  }

  String tooLate(Run run) {
    return ("Spanner can no longer serve %s as of %s, and no export of it with the same include and"
            + " exclude is kept. The earliest usable time is %s, and moves on with the clock."
            + " Start a run with \"at\": \"now\", and raise version_retention_period (now %s) for"
            + " the future.")
        .formatted(
            database, local(run.asOf(), run), local(earliest.plusNanos(999_999_999), run), period);
  }

  String note(Run run) {
    String subject = database + " as of " + local(run.asOf(), run);
    if (!covers(run)) {
      return "Spanner can no longer serve " + subject + ".";
    }
    Duration length = Duration.parse((period.matches("(?i).*d") ? "P" : "PT") + period);
    return "Spanner can serve %s until %s.".formatted(subject, local(run.asOf().plus(length), run));
  }

  private static String local(Instant at, Run run) {
    return DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
        at.truncatedTo(ChronoUnit.SECONDS).atZone(run.zone()));
  }
}
