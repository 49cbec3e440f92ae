package dev.baton.bankfiles.payment;

import java.time.LocalDate;
import java.time.LocalDateTime;

/**
 * What is known of a payment file before its first payout.
 *
 * @param number the partner's running count of files, from 1. Formats with a short field wrap it
 * @param numberInDay counts the partner's files with this creation date, from 1
 * @param created in the bank's time zone
 * @param count how many payouts follow, without any balancing entry
 * @param total their sum
 */
public record FileHeader(
    long number,
    int numberInDay,
    LocalDateTime created,
    LocalDate valueDate,
    long count,
    Money total) {
  public FileHeader {
    if (number < 1 || numberInDay < 1 || count < 1) {
      throw new IllegalArgumentException("A file's numbers and its count of payouts start at 1.");
    }
    if (valueDate.isBefore(created.toLocalDate())) {
      throw new IllegalArgumentException(
          "The value date " + valueDate + " is before the file's creation.");
    }
  }

  /** The number in a field that runs from 1 to {@code last} and then starts again. */
  public long wrappedNumber(long last) {
    return (number - 1) % last + 1;
  }
}
