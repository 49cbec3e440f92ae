package dev.baton.activities.partner;

import dev.baton.bankfiles.BankFiles;
import dev.baton.bankfiles.payment.PaymentWriter;
import dev.baton.definitions.calendar.BusinessCalendar;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Currency;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * How a partner pays. Amounts are in minor units.
 *
 * @param options the originator's details and the format's options, with {@code fileName}
 * @param payFrom nothing earned before it is booked
 * @param minimum a smaller balance carries forward; at least 1
 * @param limit a batch with a larger total waits for a person
 * @param spikeFactor so does one that is more than this many times the largest of recent days
 */
public record Payments(
    String format,
    Currency currency,
    Map<String, String> options,
    ZoneId zone,
    Supplier<BusinessCalendar> currentCalendar,
    int leadDays,
    Instant payFrom,
    long firstFileNumber,
    long firstTraceNumber,
    long minimum,
    Optional<Long> limit,
    Optional<BigDecimal> spikeFactor,
    Silence silence) {

  /**
   * What it means when the bank says nothing of a delivered file. At least one is given.
   *
   * @param acknowledgeWithin someone is paged after this long
   * @param paidAfterDays its payouts count as paid after this many business days
   */
  public record Silence(Optional<Duration> acknowledgeWithin, Optional<Integer> paidAfterDays) {}

  /** The format, set up for this originator. */
  public PaymentWriter writer() {
    return BankFiles.writer(format, options);
  }

  /** As the pipelines' folder has it now. Each call reads the folder. */
  public BusinessCalendar calendar() {
    return currentCalendar.get();
  }

  /** Leaves out the options, which hold the originator's account. */
  @Override
  public String toString() {
    return "Payments[%s in %s from %s]".formatted(format, currency, payFrom);
  }
}
