package dev.baton.bankfiles.aba;

import dev.baton.bankfiles.fixed.RecordWriter;
import dev.baton.bankfiles.payee.Alphabet;
import dev.baton.bankfiles.payee.AustralianAccount;
import dev.baton.bankfiles.payee.Payee;
import dev.baton.bankfiles.payment.FileHeader;
import dev.baton.bankfiles.payment.Limits;
import dev.baton.bankfiles.payment.PaymentFormat;
import dev.baton.bankfiles.payment.Payout;
import dev.baton.bankfiles.payment.Settings;
import java.io.IOException;
import java.io.OutputStream;
import java.time.format.DateTimeFormatter;
import java.util.Iterator;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes ABA credits. */
public final class AbaWriter implements PaymentFormat {
  static final int LENGTH = 120;

  // The trailer's totals are no wider than one amount.
  private static final long MAX_AMOUNT = 9_999_999_999L;

  private final String bank;
  private final String name;
  private final String userId;
  private final String remitter;
  private final String description;
  private final boolean balanced;
  private final boolean accountInHeader;
  private final String lineEnd;
  private final AustralianAccount funding;

  public AbaWriter(Settings settings) {
    name = settings.words("name", null, Alphabet.BECS, 26);
    remitter = settings.words("shortName", name, Alphabet.BECS, 16);
    bank =
        settings
            .matching("bank", null, "[A-Za-z]{3}", "3 letters, such as CBA")
            .toUpperCase(Locale.ROOT);
    userId = settings.matching("userId", null, "\\d{6}", "6 digits");
    description = settings.words("description", "PAYOUTS", Alphabet.BECS, 7);
    balanced = settings.flag("balanced");
    accountInHeader = settings.flag("accountInHeader");
    lineEnd = settings.lineEnd("crlf");
    Supplier<AustralianAccount> account =
        settings.details(AustralianAccount::of, 2, "bsb", "accountNumber");
    settings.check();
    funding = account.get();
  }

  @Override
  public Limits limits() {
    return Limits.of("AUD", MAX_AMOUNT, balanced ? 999_998 : 999_999, MAX_AMOUNT);
  }

  @Override
  public String extension() {
    return "aba";
  }

  @Override
  public Payee payee(Map<String, ? extends @Nullable String> row) {
    return Payee.of(row, Alphabet.BECS, AustralianAccount.of(row), null);
  }

  /** The format has no file number, so this one ends the description to keep twins apart. */
  @Override
  public String fileId(FileHeader file) {
    return String.format(Locale.ROOT, "%05d", file.wrappedNumber(99_999));
  }

  @Override
  public void write(FileHeader file, Iterator<Payout> payouts, OutputStream stream)
      throws IOException {
    RecordWriter out = new RecordWriter(stream, LENGTH, lineEnd);
    if (accountInHeader) {
      account(out, 2, funding);
    }
    out.at(1, "0")
        .at(19, "01")
        .at(21, bank)
        .text(31, 56, name)
        .at(57, userId)
        .text(63, 69, description)
        .at(70, fileId(file))
        .at(75, DateTimeFormatter.ofPattern("ddMMyy").format(file.valueDate()))
        .end();
    while (payouts.hasNext()) {
      Payout payout = payouts.next();
      Payee payee = payout.payee();
      detail(
          out,
          (AustralianAccount) payee.account(),
          "50",
          payout.amount().minor(),
          payee.name(),
          payout.reference());
    }
    long total = file.total().minor();
    if (balanced) {
      detail(out, funding, "13", total, name, description + " " + fileId(file));
    }
    out.at(1, "7999-999")
        .number(21, 30, balanced ? 0 : total)
        .number(31, 40, total)
        .number(41, 50, balanced ? total : 0)
        .number(75, 80, out.count() - 1)
        .end();
    out.flush();
  }

  private void detail(
      RecordWriter out,
      AustralianAccount account,
      String code,
      long amount,
      String title,
      String reference)
      throws IOException {
    account(out, 2, account);
    account(out, 81, funding);
    out.at(1, "1")
        .at(19, code)
        .number(21, 30, amount)
        .text(31, 62, Alphabet.BECS.spell(title, 32))
        .text(63, 80, reference)
        .text(97, 112, remitter)
        .zeros(113, 120)
        .end();
  }

  private static void account(RecordWriter out, int from, AustralianAccount account) {
    out.at(from, account.bsb().substring(0, 3))
        .at(from + 3, "-")
        .at(from + 4, account.bsb().substring(3))
        .right(from + 7, from + 15, ' ', account.number());
  }
}
