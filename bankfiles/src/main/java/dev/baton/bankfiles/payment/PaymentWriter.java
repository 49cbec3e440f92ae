package dev.baton.bankfiles.payment;

import dev.baton.bankfiles.payee.BadDetails;
import dev.baton.bankfiles.payee.Payee;
import java.io.IOException;
import java.io.OutputStream;
import java.time.format.DateTimeFormatter;
import java.util.Iterator;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes one partner's payment files. It is immutable and thread-safe, and the same arguments
 * always give the same bytes.
 */
public final class PaymentWriter {
  private static final Pattern PLACEHOLDER =
      Pattern.compile("\\{(date|time|valueDate|number(?::([1-9]))?)}");

  private final PaymentFormat format;
  private final Limits limits;
  private final String fileName;

  /** Use {@code BankFiles.writer}. */
  public PaymentWriter(Settings settings, Function<Settings, PaymentFormat> setUp) {
    String name =
        settings.matching(
            "fileName",
            "",
            "(?=.*\\{number)(?!\\.)([\\w.-]|" + PLACEHOLDER + "){1,100}",
            "letters, digits and . _ - with {number} and, if you like, {date}, {time} and {valueDate}");
    String maxPayouts =
        settings.matching("maxPayouts", "999999999", "[1-9]\\d{0,8}", "a positive number");
    format = setUp.apply(settings);
    fileName = name.isEmpty() ? "payouts-{date}-{number}." + format.extension() : name;
    Limits own = format.limits();
    limits =
        new Limits(
            own.currency(),
            own.maxAmount(),
            Math.min(own.maxCount(), Long.parseLong(maxPayouts)),
            own.maxTotal(),
            own.filesPerDay());
  }

  /** Split payouts into files by these, and hold a payout above {@code maxAmount}. */
  public Limits limits() {
    return limits;
  }

  /**
   * Checks a row of text columns. Null counts as empty, and other columns are ignored.
   *
   * @throws BadDetails with the reason to hold the payee
   */
  public Payee payee(Map<String, ? extends @Nullable String> row) {
    return format.payee(row);
  }

  /**
   * How the bank knows the file: the {@code fileId} of replies about it. CPA 005 repeats its ids
   * after 9,999 files and ABA after 99,999.
   */
  public String fileId(FileHeader file) {
    check(file);
    return format.fileId(file);
  }

  /** The name to deliver the file under. No two numbers give the same name. */
  public String fileName(FileHeader file) {
    return PLACEHOLDER
        .matcher(fileName)
        .replaceAll(
            found ->
                switch (found.group(1)) {
                  case "date" -> DateTimeFormatter.BASIC_ISO_DATE.format(file.created());
                  case "valueDate" -> DateTimeFormatter.BASIC_ISO_DATE.format(file.valueDate());
                  case "time" -> DateTimeFormatter.ofPattern("HHmmss").format(file.created());
                  default ->
                      String.format(
                          Locale.ROOT,
                          "%0" + Objects.requireNonNullElse(found.group(2), "6") + "d",
                          file.number());
                });
  }

  /** A payout's trace as replies give it, which wraps. Empty if the format carries none. */
  public String trace(long trace) {
    return format.trace(trace);
  }

  /**
   * Streams one file to {@code out}, which it buffers for itself and leaves open.
   *
   * @throws IllegalArgumentException if the file is past a limit, or the payouts disagree with the
   *     header. What was written then has no trailer, and must be thrown away
   */
  public void write(FileHeader file, Iterator<Payout> payouts, OutputStream out)
      throws IOException {
    check(file);
    format.write(file, new CheckedPayouts(file, limits, payouts), out);
  }

  private void check(FileHeader file) {
    if (!file.total().currency().equals(limits.currency())) {
      throw new IllegalArgumentException(
          "File "
              + file.number()
              + " is in "
              + file.total().currency()
              + ", but its format pays "
              + limits.currency()
              + ".");
    }
    if (!limits.holds(file.count(), file.total().minor())) {
      throw new IllegalArgumentException(
          "File "
              + file.number()
              + " would hold more than "
              + limits.maxCount()
              + " payouts or "
              + new Money(limits.currency(), limits.maxTotal())
              + ". Split it.");
    }
    if (file.numberInDay() > limits.filesPerDay()) {
      throw new IllegalArgumentException(
          "The bank can tell only "
              + limits.filesPerDay()
              + " files a day apart. Create the rest tomorrow.");
    }
  }
}
