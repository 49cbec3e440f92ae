package dev.baton.bankfiles.cpa005;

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
import java.util.Arrays;
import java.util.Currency;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads CPA 005 files: returned items, and payments. */
public final class Cpa005Reader implements ReplyFormat {
  private static final Pattern START = Pattern.compile("A\\d{9}.{10}\\d{10}");

  /** Without 903, stopped or recalled, which is also how a second copy is called back. */
  private static final Set<String> RETURNS =
      Set.of("901", "902", "905", "907", "908", "909", "910", "911", "912", "914", "922", "990");

  @Override
  public boolean recognises(String start) {
    return START.matcher(start).lookingAt();
  }

  @Override
  public Summary read(InputStream stream, Tally tally) throws IOException {
    RecordReader in = new RecordReader(stream, Cpa005Writer.LENGTH);
    Dates dates = new Dates("'0'yyDDD");
    Currency currency = Currency.getInstance("CAD");
    LocalDate created = null;
    // The trailer's order: debits, credits, and the corrections E and F.
    long[] totals = new long[4];
    long[] counts = new long[4];
    boolean open = false;
    boolean answers = false;
    while (in.next()) {
      char type = in.at(1);
      if (open == (type == 'A')) {
        tally.missing(open ? "trailer" : "header before one of its records");
      }
      open = type != 'Z';
      if (type == 'A') {
        currency = Currency.getInstance(in.text(56, 58).equals("USD") ? "USD" : "CAD");
        created = dates.read(in.text(25, 30), null);
        tally.add(new Money(currency, 0));
      } else if (type == 'Z') {
        in.expect(tally, "a debit total", 25, 38, totals[0]);
        in.expect(tally, "a debit count", 39, 46, counts[0]);
        in.expect(tally, "a credit total", 47, 60, totals[1]);
        in.expect(tally, "a credit count", 61, 68, counts[1]);
        Arrays.fill(totals, 0);
        Arrays.fill(counts, 0);
      } else {
        int side = side(in);
        for (int s = Cpa005Writer.BEFORE_SEGMENTS;
            s < Cpa005Writer.LENGTH;
            s += Cpa005Writer.SEGMENT) {
          // Unused segments are blank, or at some banks zeros.
          if (in.text(s + 1, s + 13).chars().anyMatch(c -> c != '0' && c != ' ')) {
            Money amount = new Money(currency, in.number(s + 4, s + 13));
            totals[side] += amount.minor();
            counts[side]++;
            Draft item = item(in, s);
            item.amount = amount;
            item.date = created;
            answers = answers || item.meaning != Meaning.UNRELATED;
            tally.entry(amount);
            tally.code(item.code);
            tally.reply(item);
          }
        }
      }
    }
    if (open) {
      tally.missing("trailer");
    }
    boolean payments = !answers && tally.entries() > 0;
    return tally.summary("cpa005", payments ? "cpa005 (outbound)" : "cpa005 return", payments);
  }

  private static int side(RecordReader in) {
    return switch (in.at(1)) {
      case 'D', 'J' -> 0;
      case 'C', 'I' -> 1;
      case 'E' -> 2;
      case 'F' -> 3;
      default ->
          throw new UnreadableFile(
              "Record " + in.count() + " is of no CPA 005 type that holds payments or returns.");
    };
  }

  private static Draft item(RecordReader in, int s) {
    Draft item = new Draft();
    char type = in.at(1);
    item.code = in.text(s + 1, s + 3);
    item.reference = in.text(s + 151, s + 169);
    boolean returned = type == 'I' || type == 'J';
    item.account = returned ? in.text(s + 179, s + 190) : in.text(s + 29, s + 40);
    if (type == 'I' || (type == 'C' && item.code.startsWith("9"))) {
      item.meaning =
          item.code.equals("900")
              ? Meaning.REFUSED
              : RETURNS.contains(item.code) ? Meaning.RETURNED : Meaning.UNEXPLAINED;
    } else if (type != 'C' && type != 'D') {
      item.meaning = Meaning.OTHER;
    }
    return item;
  }
}
