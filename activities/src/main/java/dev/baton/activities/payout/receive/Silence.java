package dev.baton.activities.payout.receive;

import dev.baton.activities.partner.Partner;
import dev.baton.activities.partner.Payments;
import dev.baton.definitions.calendar.BusinessCalendar;
import dev.baton.ledger.money.Silences;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/**
 * Counts payouts as paid once the bank has had its days to object. Time counts only as far as the
 * bank has been heard, so a reply that cannot be fetched or read is never taken for silence.
 */
record Silence(Mailroom mailroom, Partner partner) {
  /** Every reply written by then has been fetched. Returns how many files that makes paid. */
  int heard(Instant until) {
    Silences silences = mailroom.inbox().silences();
    Payments payments = partner.payments();
    silences.heard(partner.name(), until);
    Optional<Integer> days = payments.silence().paidAfterDays();
    if (days.isEmpty()) {
      return 0;
    }
    BusinessCalendar calendar = payments.calendar();
    LocalDate today = LocalDate.ofInstant(until, payments.zone());
    return mailroom
        .ledger()
        .books()
        .locked(
            partner.name(),
            () -> {
              List<Silences.Quiet> due =
                  silences.of(partner.name(), true).stream()
                      .filter(it -> !it.unread() && !it.unmatched())
                      .filter(
                          it -> it.answered() || payments.silence().acknowledgeWithin().isEmpty())
                      .filter(it -> today.isAfter(calendar.plusBusinessDays(start(it), days.get())))
                      .toList();
              due.forEach(it -> silences.paid(it.file()));
              return due.size();
            });
  }

  /** The bank cannot fail to pay before the value date, nor before it has the file. */
  private LocalDate start(Silences.Quiet file) {
    LocalDate delivered = LocalDate.ofInstant(file.deliveredAt(), partner.payments().zone());
    return delivered.isAfter(file.file().valueDate()) ? delivered : file.file().valueDate();
  }
}
