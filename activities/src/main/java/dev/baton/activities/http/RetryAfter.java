package dev.baton.activities.http;

import java.math.BigInteger;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;

/** The {@code Retry-After} header, in seconds or as a date. */
public final class RetryAfter {
  private RetryAfter() {}

  /** Zero if the header is missing or cannot be read, and negative if its date is past. */
  public static Duration of(HttpResponse<?> response, Instant now) {
    String header = response.headers().firstValue("Retry-After").orElse("0");
    if (header.matches("\\d+")) {
      return Duration.ofSeconds(
          new BigInteger(header).min(BigInteger.valueOf(Integer.MAX_VALUE)).longValue());
    }
    try {
      return Duration.between(
          now, DateTimeFormatter.RFC_1123_DATE_TIME.parse(header, Instant::from));
    } catch (DateTimeParseException e) {
      return Duration.ZERO;
    }
  }
}
