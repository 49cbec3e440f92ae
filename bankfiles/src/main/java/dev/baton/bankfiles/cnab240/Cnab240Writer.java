package dev.baton.bankfiles.cnab240;

import dev.baton.bankfiles.fixed.RecordWriter;
import dev.baton.bankfiles.payee.Alphabet;
import dev.baton.bankfiles.payee.BrazilianAccount;
import dev.baton.bankfiles.payee.Payee;
import dev.baton.bankfiles.payee.TaxId;
import dev.baton.bankfiles.payment.FileHeader;
import dev.baton.bankfiles.payment.Limits;
import dev.baton.bankfiles.payment.PaymentFormat;
import dev.baton.bankfiles.payment.Payout;
import dev.baton.bankfiles.payment.Settings;
import java.io.IOException;
import java.io.OutputStream;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes a remessa of segment A and B pairs, in FEBRABAN's own layout. */
public final class Cnab240Writer implements PaymentFormat {
  static final int LENGTH = 240;

  private static final int LOT_PAYOUTS = 49_999;
  private static final long LAST_NUMBER = 999_999;
  private static final String TED = "41";
  private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("ddMMyyyy");

  private final String name;
  private final String bankName;
  private final String agreement;
  private final String service;
  private final String purpose;
  private final String fileVersion;
  private final String lotVersion;
  private final String lineEnd;
  private final BrazilianAccount funding;

  public Cnab240Writer(Settings settings) {
    name = settings.words("name", null, Alphabet.CNAB, 30);
    bankName = settings.words("bankName", "", Alphabet.CNAB, 30);
    agreement =
        settings.matching("agreement", null, "[0-9A-Za-z ]{1,20}", "at most 20 digits or letters");
    service = settings.matching("service", "20", "\\d\\d", "2 digits");
    purpose = settings.matching("purpose", "00005", "\\d{5}", "5 digits");
    fileVersion = settings.matching("fileVersion", "089", "\\d{3}", "3 digits");
    lotVersion = settings.matching("lotVersion", "045", "\\d{3}", "3 digits");
    lineEnd = settings.lineEnd("crlf");
    Supplier<BrazilianAccount> account =
        settings.details(BrazilianAccount::of, 4, "bankCode", "branch", "accountNumber", "taxId");
    settings.check();
    funding = account.get();
  }

  @Override
  public Limits limits() {
    // The trailer counts records in six digits: two a payout, and those around each lot.
    return Limits.of("BRL", 999_999_999_999_999L, 499_980, 999_999_999_999_999_999L);
  }

  @Override
  public String extension() {
    return "rem";
  }

  @Override
  public Payee payee(Map<String, ? extends @Nullable String> row) {
    return Payee.of(row, Alphabet.CNAB, BrazilianAccount.of(row), null);
  }

  @Override
  public String fileId(FileHeader file) {
    if (file.number() > LAST_NUMBER) {
      throw new IllegalArgumentException(
          "CNAB 240 file numbers end at 999999. Agree a new series with the bank.");
    }
    return String.format(Locale.ROOT, "%06d", file.number());
  }

  @Override
  public void write(FileHeader file, Iterator<Payout> payouts, OutputStream stream)
      throws IOException {
    RecordWriter out = new RecordWriter(stream, LENGTH, lineEnd);
    company(begin(out, 0, "0"))
        .text(103, 132, bankName)
        .at(143, "1")
        .at(144, DateTimeFormatter.ofPattern("ddMMyyyyHHmmss").format(file.created()))
        .at(158, fileId(file))
        .at(164, fileVersion)
        .at(167, "01600")
        .end();
    // A lot has one method, and payouts come in any order, so each method fills a lot in memory.
    Map<String, List<Payout>> waiting = new TreeMap<>();
    String due = DATE.format(file.valueDate());
    int lots = 0;
    while (payouts.hasNext()) {
      Payout payout = payouts.next();
      BrazilianAccount account = (BrazilianAccount) payout.payee().account();
      String method =
          !account.bank().equals(funding.bank()) ? TED : account.savings() ? "05" : "01";
      List<Payout> lot = waiting.computeIfAbsent(method, unused -> new ArrayList<>());
      lot.add(payout);
      if (lot.size() == LOT_PAYOUTS) {
        lot(out, ++lots, method, lot, due);
        waiting.remove(method);
      }
    }
    for (Map.Entry<String, List<Payout>> lot : waiting.entrySet()) {
      lot(out, ++lots, lot.getKey(), lot.getValue(), due);
    }
    begin(out, 9999, "9").number(18, 23, lots).number(24, 29, out.count() + 1).zeros(30, 35).end();
    out.flush();
  }

  private void lot(RecordWriter out, int lot, String method, List<Payout> payouts, String due)
      throws IOException {
    company(begin(out, lot, "1"))
        .at(9, "C" + service + method + lotVersion)
        .zeros(173, 177)
        .zeros(213, 217)
        .at(223, "01")
        .end();
    boolean ted = method.equals(TED);
    int sequence = 0;
    long total = 0;
    for (Payout payout : payouts) {
      BrazilianAccount account = (BrazilianAccount) payout.payee().account();
      total += payout.amount().minor();
      account(begin(out, lot, "3"), 24, account)
          .number(9, 13, ++sequence)
          .at(14, "A000")
          .at(18, ted ? "018" : "000")
          .at(21, account.bank())
          .text(44, 73, Alphabet.CNAB.spell(payout.payee().name(), 30))
          .text(74, 93, payout.reference())
          .at(94, due)
          .at(102, "BRL")
          .zeros(105, 119)
          .number(120, 134, payout.amount().minor())
          .zeros(155, 177)
          .at(230, "0");
      if (ted) {
        out.at(220, purpose).at(225, account.savings() ? "PP" : "CC");
      }
      out.end();
      taxId(begin(out, lot, "3"), account.holder())
          .number(9, 13, ++sequence)
          .at(14, "B")
          .zeros(63, 67)
          .zeros(118, 122)
          .zeros(128, 210)
          .zeros(226, 240)
          .end();
    }
    begin(out, lot, "5").number(18, 23, sequence + 2L).number(24, 41, total).zeros(42, 65).end();
  }

  private RecordWriter begin(RecordWriter out, int lot, String type) {
    return out.at(1, funding.bank()).number(4, 7, lot).at(8, type);
  }

  private RecordWriter company(RecordWriter out) {
    return account(taxId(out, funding.holder()), 53, funding)
        .text(33, 52, agreement)
        .text(73, 102, name);
  }

  private static RecordWriter taxId(RecordWriter out, TaxId id) {
    return out.at(18, id.isCompany() ? "2" : "1").right(19, 32, '0', id.text());
  }

  private static RecordWriter account(RecordWriter out, int from, BrazilianAccount account) {
    return out.right(from, from + 4, '0', account.branch())
        .text(from + 5, from + 5, account.branchDigit())
        .right(from + 6, from + 17, '0', account.number())
        .text(from + 18, from + 19, account.digit());
  }
}
