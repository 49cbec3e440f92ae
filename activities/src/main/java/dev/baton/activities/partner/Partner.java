package dev.baton.activities.partner;

import dev.baton.activities.job.JobFailure;
import dev.baton.activities.partner.pgp.Pgp;
import dev.baton.activities.partner.setting.Section;
import dev.baton.activities.partner.sftp.SftpSession;
import dev.baton.activities.partner.sftp.SftpSettings;
import dev.baton.definitions.calendar.BusinessCalendar;
import java.util.Optional;
import java.util.function.Function;

/**
 * The settings under {@code baton.partners.<name>}.
 *
 * @param shadow files are built for comparison, and nothing is booked, sent or removed
 * @param paying empty for a partner that only exchanges reports
 * @param sftp may be empty only in shadow
 */
public record Partner(
    String name,
    boolean shadow,
    Optional<Payments> paying,
    Optional<SftpSettings> sftp,
    Optional<Pgp> pgp) {

  static Partner read(String name, Section keys, Function<String, BusinessCalendar> calendars) {
    boolean shadow = keys.flag("shadow", false);
    boolean pays = keys.has("format");
    Partner partner =
        new Partner(
            name,
            shadow,
            pays ? Optional.of(new PaymentKeys(keys).read(name, calendars)) : Optional.empty(),
            shadow && !keys.hasAnyUnder("sftp")
                ? Optional.empty()
                : Optional.of(SftpSettings.read(keys)),
            keys.hasAnyUnder("pgp") ? Optional.of(Pgp.read(keys)) : Optional.empty());
    keys.refuseTheRest(pays ? "Remove it." : "The settings for payments need a format.");
    return partner;
  }

  /** Halts the job if the partner only exchanges reports. */
  public Payments payments() {
    return paying.orElseThrow(() -> lacks("format", "pay through it"));
  }

  /** Logs in to the partner's server. */
  public SftpSession connect() {
    return SftpSession.open(name, sftp.orElseThrow(() -> lacks("sftp", "connect to it")));
  }

  private JobFailure lacks(String key, String purpose) {
    return JobFailure.halt(
        "The worker has no setting %s.%s.%s, so it cannot %s."
            .formatted(Partners.PREFIX, name, key, purpose));
  }
}
