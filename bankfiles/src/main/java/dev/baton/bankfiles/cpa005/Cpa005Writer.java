package dev.baton.bankfiles.cpa005;

import dev.baton.bankfiles.fixed.RecordWriter;
import dev.baton.bankfiles.payee.Alphabet;
import dev.baton.bankfiles.payee.CanadianAccount;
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

/** Writes CPA 005 credits, six to a record. */
public final class Cpa005Writer implements PaymentFormat {
  static final int LENGTH = 1464;
  static final int SEGMENT = 240;
  static final int BEFORE_SEGMENTS = 24;

  private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("'0'yyDDD");

  private final String originatorId;
  private final String dataCentre;
  private final String name;
  private final String shortName;
  private final String transactionCode;
  private final String currency;
  private final String lineEnd;
  private final CanadianAccount returns;

  public Cpa005Writer(Settings settings) {
    name = settings.words("name", null, Alphabet.ASCII, 30);
    shortName = settings.words("shortName", name, Alphabet.ASCII, 15);
    originatorId =
        settings.matching("originatorId", null, "[0-9A-Za-z]{10}", "10 digits or letters");
    dataCentre = settings.matching("dataCentre", null, "\\d{5}", "5 digits");
    transactionCode = settings.matching("transactionCode", "450", "[2-7]\\d\\d", "from 200 to 799");
    currency = settings.choice("currency", "CAD", "USD");
    lineEnd = settings.lineEnd("crlf");
    Supplier<CanadianAccount> account =
        settings.details(
            CanadianAccount::of, 3, "institutionNumber", "transitNumber", "accountNumber");
    settings.check();
    returns = account.get();
  }

  @Override
  public Limits limits() {
    return Limits.of(currency, 9_999_999_999L, 9_999_999, 99_999_999_999_999L);
  }

  @Override
  public String extension() {
    return "txt";
  }

  @Override
  public Payee payee(Map<String, ? extends @Nullable String> row) {
    return Payee.of(row, Alphabet.ASCII, CanadianAccount.of(row), null);
  }

  /** Never 0000, which some banks take for a test. */
  @Override
  public String fileId(FileHeader file) {
    return String.format(Locale.ROOT, "%04d", file.wrappedNumber(9999));
  }

  @Override
  public void write(FileHeader file, Iterator<Payout> payouts, OutputStream stream)
      throws IOException {
    RecordWriter out = new RecordWriter(stream, LENGTH, lineEnd);
    String id = fileId(file);
    String due = DATE.format(file.valueDate());
    begin(out, "A", id)
        .at(25, DATE.format(file.created()))
        .at(31, dataCentre)
        .at(56, currency)
        .end();
    while (payouts.hasNext()) {
      begin(out, "C", id);
      for (int s = BEFORE_SEGMENTS; s < LENGTH && payouts.hasNext(); s += SEGMENT) {
        Payout payout = payouts.next();
        out.at(s + 1, transactionCode)
            .number(s + 4, s + 13, payout.amount().minor())
            .at(s + 14, due)
            .zeros(s + 41, s + 65)
            .text(s + 66, s + 80, shortName)
            .text(s + 81, s + 110, Alphabet.ASCII.spell(payout.payee().name(), 30))
            .text(s + 111, s + 140, name)
            .at(s + 141, originatorId)
            .text(s + 151, s + 169, payout.reference())
            .zeros(s + 230, s + 240);
        account(out, s + 20, (CanadianAccount) payout.payee().account());
        account(out, s + 170, returns);
      }
      out.end();
    }
    begin(out, "Z", id)
        .zeros(25, 46)
        .number(47, 60, file.total().minor())
        .number(61, 68, file.count())
        .zeros(69, 112)
        .end();
    out.flush();
  }

  private RecordWriter begin(RecordWriter out, String type, String id) {
    return out.at(1, type).number(2, 10, out.count() + 1).at(11, originatorId).at(21, id);
  }

  private static void account(RecordWriter out, int from, CanadianAccount account) {
    out.at(from, "0")
        .at(from + 1, account.institution())
        .at(from + 4, account.transit())
        .text(from + 9, from + 20, account.number());
  }
}
