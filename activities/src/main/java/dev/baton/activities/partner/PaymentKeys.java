package dev.baton.activities.partner;

import static dev.baton.activities.partner.setting.Section.between;
import static dev.baton.activities.partner.setting.Section.matching;
import static java.util.stream.Collectors.joining;

import dev.baton.activities.job.JobFailure;
import dev.baton.activities.partner.setting.Section;
import dev.baton.bankfiles.BankFiles;
import dev.baton.bankfiles.payment.BadSettings;
import dev.baton.definitions.calendar.BusinessCalendar;
import dev.baton.workflows.Refusal;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Reads {@link Payments}. What stands in for a faulty value is never used: the worker stops. */
record PaymentKeys(Section keys) {
  private static final long LARGEST_NUMBER = 999_999_999_999_999L;
  private static final String DECIMAL = "\\d+(\\.\\d+)?";

  Payments read(String partner, Function<String, BusinessCalendar> calendars) {
    List<String> formats = BankFiles.formats();
    Optional<String> format =
        keys.required(
            "format",
            "one of " + String.join(", ", formats),
            matching(formats.stream().map(Pattern::quote).collect(joining("|"))));
    Map<String, String> options = keys.allUnder("originator");
    keys.optional("fileName", "text", text -> text).ifPresent(it -> options.put("fileName", it));
    Currency currency = currency(format, options);
    ZoneId zone =
        keys.required("zone", "the bank's time zone, such as America/New_York", ZoneId::of)
            .orElse(ZoneOffset.UTC);
    return new Payments(
        format.orElse(""),
        currency,
        Map.copyOf(options),
        zone,
        calendar(partner, calendars),
        days("leadDays", 0).orElse(1),
        payFrom(zone),
        opening("firstFileNumber", "file"),
        opening("firstTraceNumber", "trace"),
        Math.max(1, amount("minimum", currency).orElse(1L)),
        amount("limit", currency),
        spikeFactor(),
        silence());
  }

  /** Has the format check the options, and adds the currency to them if it is not the usual. */
  private Currency currency(Optional<String> format, Map<String, String> options) {
    Optional<Currency> wanted =
        keys.optional("currency", "a code such as USD", Currency::getInstance);
    Optional<Currency> usual = Optional.empty();
    try {
      usual = format.map(name -> BankFiles.writer(name, options).limits().currency());
      if (usual.isPresent() && wanted.isPresent() && !usual.equals(wanted)) {
        options.put("currency", wanted.get().getCurrencyCode());
        return BankFiles.writer(format.orElseThrow(), options).limits().currency();
      }
    } catch (BadSettings bad) {
      if (usual.isPresent()) {
        keys.fault(
            "currency", "is not one that this format pays. Leave it out for " + usual.get() + ".");
      } else {
        keys.fault("originator", "is not right. " + bad.getMessage());
      }
    }
    return usual.orElse(Currency.getInstance("USD"));
  }

  private Supplier<BusinessCalendar> calendar(
      String partner, Function<String, BusinessCalendar> calendars) {
    Optional<String> name = keys.required("calendar", "the name of the bank's calendar", it -> it);
    Supplier<BusinessCalendar> current =
        () -> {
          try {
            return calendars.apply(name.orElseThrow());
          } catch (Refusal refusal) {
            throw JobFailure.halt(
                "%s.%s.calendar: %s".formatted(Partners.PREFIX, partner, refusal.getMessage()));
          }
        };
    name.ifPresent(given -> keys.rehearse(() -> Objects.requireNonNull(current.get())));
    return current;
  }

  private Instant payFrom(ZoneId zone) {
    return keys.required(
            "payFrom",
            "the date (2027-01-04) or time (2027-01-04T09:00Z) from which Baton pays earnings",
            text ->
                text.contains("T")
                    ? OffsetDateTime.parse(text).toInstant()
                    : LocalDate.parse(text).atStartOfDay(zone).toInstant())
        .orElse(Instant.MAX);
  }

  private long opening(String key, String what) {
    String rule = "the %s number after the last that the bank has seen, or 1".formatted(what);
    return keys.required(key, rule, between(1, LARGEST_NUMBER)).orElse(1L);
  }

  private Optional<Integer> days(String key, int least) {
    return keys.optional(key, "from " + least + " to 90 business days", between(least, 90))
        .map(Long::intValue);
  }

  private Optional<Long> amount(String key, Currency currency) {
    int decimals = currency.getDefaultFractionDigits();
    // 10.000 is ten thousand to a Brazilian, so even zeros may not follow the last decimal.
    return keys.optional(
        key,
        "an amount such as 2500.00, with at most %d decimals and no separators".formatted(decimals),
        matching("\\d+(\\.\\d{1,%d})?".formatted(decimals))
            .andThen(text -> new BigDecimal(text).movePointRight(decimals).longValueExact()));
  }

  private Optional<BigDecimal> spikeFactor() {
    String factor =
        keys.optional(
                "spikeFactor", "a number from 1 up, or off", matching("off|(?=0*[1-9])" + DECIMAL))
            .orElse("3");
    return factor.equals("off") ? Optional.empty() : Optional.of(new BigDecimal(factor));
  }

  private Payments.Silence silence() {
    String within = "silence.acknowledgeWithin";
    String paid = "silence.paidAfterDays";
    if (!keys.has(within) && !keys.has(paid)) {
      keys.fault(
          "silence",
          "is missing. Say what it means when the bank says nothing: give %s, %s or both."
              .formatted(within, paid));
    }
    return new Payments.Silence(
        keys.optional(within, "a duration such as 4h or 1d12h", Section::duration), days(paid, 0));
  }
}
