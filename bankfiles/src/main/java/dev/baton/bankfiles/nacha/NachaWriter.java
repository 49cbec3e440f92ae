package dev.baton.bankfiles.nacha;

import dev.baton.bankfiles.fixed.RecordWriter;
import dev.baton.bankfiles.payee.Alphabet;
import dev.baton.bankfiles.payee.Payee;
import dev.baton.bankfiles.payee.UsAccount;
import dev.baton.bankfiles.payment.FileHeader;
import dev.baton.bankfiles.payment.Limits;
import dev.baton.bankfiles.payment.PaymentFormat;
import dev.baton.bankfiles.payment.Payout;
import dev.baton.bankfiles.payment.Settings;
import java.io.IOException;
import java.io.OutputStream;
import java.time.format.DateTimeFormatter;
import java.util.Currency;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Writes NACHA credits, in as few batches as the format allows. */
public final class NachaWriter implements PaymentFormat {
  static final int LENGTH = 94;

  private static final String MODIFIERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";
  private static final long MAX_AMOUNT = 9_999_999_999L;
  // A batch counts its entries in six digits, and the last one may need room for the offset.
  private static final int BATCH_ENTRIES = 999_998;
  // No payout gets this trace, so a reply about the offset can never be taken for one.
  private static final long OFFSET_TRACE = 9_999_999;
  private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("yyMMdd");

  private final String routing;
  private final String destination;
  private final String bankName;
  private final String name;
  private final String companyId;
  private final String origin;
  private final String entryClass;
  private final String description;
  private final String lineEnd;
  private final @Nullable UsAccount offset;

  public NachaWriter(Settings settings) {
    name = settings.words("name", null, Alphabet.ASCII, 23);
    companyId =
        settings.matching("companyId", null, "[0-9A-Za-z]{9,10}", "9 or 10 digits or letters");
    origin =
        settings.matching("origin", companyId, "[0-9A-Za-z]{9,10}", "9 or 10 digits or letters");
    String sendTo = settings.matching("destination", "", "\\d{9,10}", "9 or 10 digits");
    bankName = settings.words("bankName", "", Alphabet.ASCII, 23);
    entryClass = settings.choice("entryClass", "CCD", "PPD");
    description = settings.words("description", "PAYOUT", Alphabet.ASCII, 10);
    lineEnd = settings.lineEnd("lf");
    boolean balanced = settings.flag("balanced");
    Supplier<String> bank =
        settings.details(
            row -> UsAccount.checkRouting(row.getOrDefault("routing_number", "")),
            1,
            "routingNumber");
    Supplier<Optional<UsAccount>> funding =
        settings.details(
            row -> balanced ? Optional.of(UsAccount.of(row)) : Optional.empty(),
            balanced ? 2 : 0,
            "routingNumber",
            "accountNumber",
            "accountType");
    settings.check();
    routing = bank.get();
    destination = sendTo.isEmpty() ? routing : sendTo;
    offset = funding.get().orElse(null);
  }

  @Override
  public Limits limits() {
    // The offset is one entry, so a balanced file holds no more than an entry does.
    long maxTotal = offset == null ? 999_999_999_999L : MAX_AMOUNT;
    return new Limits(
        Currency.getInstance("USD"), MAX_AMOUNT, 9_999_900, maxTotal, MODIFIERS.length());
  }

  @Override
  public String extension() {
    return "ach";
  }

  @Override
  public Payee payee(Map<String, ? extends @Nullable String> row) {
    return Payee.of(row, Alphabet.ASCII, UsAccount.of(row), null);
  }

  @Override
  public String fileId(FileHeader file) {
    return DATE.format(file.created()) + modifier(file);
  }

  @Override
  public String trace(long trace) {
    return routing.substring(0, 8) + Long.toString(10_000_000 + wrap(trace)).substring(1);
  }

  @Override
  public void write(FileHeader file, Iterator<Payout> payouts, OutputStream stream)
      throws IOException {
    RecordWriter out = new RecordWriter(stream, LENGTH, lineEnd);
    out.at(1, "101")
        .right(4, 13, ' ', destination)
        .right(14, 23, ' ', origin)
        .at(24, DateTimeFormatter.ofPattern("yyMMddHHmm").format(file.created()))
        .at(34, modifier(file) + "094101")
        .text(41, 63, bankName)
        .text(64, 86, name)
        .number(87, 94, file.wrappedNumber(99_999_999))
        .end();
    Sums whole = new Sums();
    Sums batch = new Sums();
    int batches = 1;
    long firstTrace = 0;
    long lastTrace = 0;
    batchHeader(out, file, batches);
    while (payouts.hasNext()) {
      Payout payout = payouts.next();
      firstTrace = firstTrace == 0 ? payout.trace() : firstTrace;
      if (payout.trace() - firstTrace >= OFFSET_TRACE - 1) {
        throw new IllegalArgumentException(
            "The traces of file " + file.number() + " are so far apart that they could repeat.");
      }
      long trace = wrap(payout.trace());
      // Traces must rise within a batch, so one that wraps begins the next.
      if (batch.records == BATCH_ENTRIES || trace < lastTrace) {
        batchControl(out, batch, batches++, whole);
        batch = new Sums();
        batchHeader(out, file, batches);
      }
      lastTrace = trace;
      entry(out, batch, (UsAccount) payout.payee().account(), false, payout.amount().minor(), trace)
          .text(40, 54, payout.reference())
          .text(55, 76, Alphabet.ASCII.spell(payout.payee().name(), 22))
          .end();
    }
    if (offset != null) {
      entry(out, batch, offset, true, file.total().minor(), OFFSET_TRACE)
          .text(40, 54, "OFFSET")
          .text(55, 76, Alphabet.ASCII.spell(name, 22))
          .end();
    }
    batchControl(out, batch, batches, whole);
    out.at(1, "9")
        .number(2, 7, batches)
        .number(8, 13, out.count() / 10 + 1)
        .number(14, 21, whole.records)
        .number(22, 31, whole.hash)
        .number(32, 43, whole.debits)
        .number(44, 55, whole.credits)
        .end();
    while (out.count() % 10 != 0) {
      out.right(1, LENGTH, '9', "").end();
    }
    out.flush();
  }

  private void batchHeader(RecordWriter out, FileHeader file, int number) throws IOException {
    out.at(1, "5" + serviceClass())
        .text(5, 20, Alphabet.ASCII.spell(name, 16))
        .text(41, 50, companyId)
        .at(51, entryClass)
        .text(54, 63, description)
        .at(70, DATE.format(file.valueDate()))
        .at(79, "1")
        .at(80, routing.substring(0, 8))
        .number(88, 94, number)
        .end();
  }

  private RecordWriter entry(
      RecordWriter out, Sums batch, UsAccount account, boolean debit, long amount, long trace) {
    batch.entry(Long.parseLong(account.routing()) / 10, debit, amount);
    return out.at(1, account.savings() ? "63" : "62")
        .at(3, debit ? "7" : "2")
        .at(4, account.routing())
        .text(13, 29, account.number())
        .number(30, 39, amount)
        .at(79, "0")
        .at(80, routing.substring(0, 8))
        .number(88, 94, trace);
  }

  private void batchControl(RecordWriter out, Sums batch, int number, Sums whole)
      throws IOException {
    whole.add(batch);
    out.at(1, "8" + serviceClass())
        .number(5, 10, batch.records)
        .number(11, 20, batch.hash)
        .number(21, 32, batch.debits)
        .number(33, 44, batch.credits)
        .text(45, 54, companyId)
        .at(80, routing.substring(0, 8))
        .number(88, 94, number)
        .end();
  }

  private String serviceClass() {
    return offset == null ? "220" : "200";
  }

  private static char modifier(FileHeader file) {
    return MODIFIERS.charAt(file.numberInDay() - 1);
  }

  private static long wrap(long trace) {
    return (trace - 1) % (OFFSET_TRACE - 1) + 1;
  }
}
