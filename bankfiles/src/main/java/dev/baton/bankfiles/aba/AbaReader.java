package dev.baton.bankfiles.aba;

import dev.baton.bankfiles.fixed.RecordReader;
import dev.baton.bankfiles.payment.Money;
import dev.baton.bankfiles.reply.Dates;
import dev.baton.bankfiles.reply.Draft;
import dev.baton.bankfiles.reply.Meaning;
import dev.baton.bankfiles.reply.ReplyFormat;
import dev.baton.bankfiles.reply.Summary;
import dev.baton.bankfiles.reply.Tally;
import dev.baton.bankfiles.reply.UnreadableFile;
import java.io.IOException;
import java.io.InputStream;
import java.time.LocalDate;
import java.util.Currency;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads ABA files: BECS returns, and payments. */
public final class AbaReader implements ReplyFormat {
  private static final Pattern START = Pattern.compile("0[ \\d-]{17}[ \\d]\\d[A-Za-z]{2}");

  /** Without 2, stopped, which is also how a second copy is called back. */
  private static final Set<String> RETURNS = Set.of("1", "3", "4", "5", "6", "8", "9");

  private static final Currency AUD = Currency.getInstance("AUD");

  @Override
  public boolean recognises(String start) {
    return START.matcher(start).lookingAt();
  }

  @Override
  public Summary read(InputStream stream, Tally tally) throws IOException {
    RecordReader in = new RecordReader(stream, AbaWriter.LENGTH);
    Dates dates = new Dates("ddMMyy");
    LocalDate date = null;
    long credits = 0;
    long debits = 0;
    long details = 0;
    boolean open = false;
    boolean answers = false;
    tally.add(new Money(AUD, 0));
    while (in.next()) {
      char type = in.at(1);
      if (open == (type == '0')) {
        tally.missing(open ? "trailer" : "header before one of its records");
      }
      open = type != '7';
      switch (type) {
        case '0' -> {
          date = dates.read(in.text(75, 80), null);
          credits = 0;
          debits = 0;
          details = 0;
        }
        case '1', '2', '3' -> {
          long amount = in.number(21, 30);
          boolean debit = in.number(19, 20) < 50;
          debits += debit ? amount : 0;
          credits += debit ? 0 : amount;
          details++;
          answers = answers || type != '1';
          Draft detail = detail(in, debit);
          detail.amount = new Money(AUD, amount);
          detail.date = date;
          tally.entry(detail.amount);
          tally.code(detail.code);
          tally.reply(detail);
        }
        case '7' -> {
          in.expect(tally, "a net total", 21, 30, Math.abs(credits - debits));
          in.expect(tally, "a credit total", 31, 40, credits);
          in.expect(tally, "a debit total", 41, 50, debits);
          in.expect(tally, "a count", 75, 80, details);
        }
        default -> throw new UnreadableFile("Record " + in.count() + " is of no ABA type.");
      }
    }
    if (open) {
      tally.missing("trailer");
    }
    boolean payments = !answers && tally.entries() > 0;
    return tally.summary("aba", payments ? "aba (outbound)" : "aba return", payments);
  }

  private static Draft detail(RecordReader in, boolean debit) {
    Draft detail = new Draft();
    detail.reference = in.text(63, 80);
    if (in.at(1) == '1') {
      detail.code = in.text(19, 20);
      detail.account = in.text(9, 17);
      return detail;
    }
    detail.code = in.text(18, 18);
    detail.account = in.text(88, 96);
    // Type 3 turns a return down, and a debit that comes back is no payout.
    if (debit || in.at(1) == '3') {
      detail.meaning = Meaning.OTHER;
    } else {
      detail.meaning = RETURNS.contains(detail.code) ? Meaning.RETURNED : Meaning.UNEXPLAINED;
    }
    return detail;
  }
}
