package dev.baton.bankfiles.nacha;

import dev.baton.bankfiles.fixed.RecordReader;
import dev.baton.bankfiles.payment.Money;
import dev.baton.bankfiles.reply.Causes;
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
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads NACHA files: returns, notifications of change, a bank's own rejects, and payments. */
public final class NachaReader implements ReplyFormat {
  // Some banks send their returns with no headers.
  private static final Pattern START =
      Pattern.compile("1\\d\\d.{20}\\d{6}|52(00|20|25|80).{46}[A-Z]{3}|6\\d{11}.{17}\\d{10}");

  @Override
  public boolean recognises(String start) {
    return START.matcher(start).lookingAt();
  }

  @Override
  public Summary read(InputStream in, Tally tally) throws IOException {
    return new Pass(new RecordReader(in, NachaWriter.LENGTH), tally).read();
  }

  private static final class Pass {
    private static final Currency USD = Currency.getInstance("USD");

    private final RecordReader in;
    private final Tally tally;
    private final Dates dates = new Dates("yyMMdd");
    private final List<String> codes = new ArrayList<>();
    private Sums whole = new Sums();
    private Sums batch = new Sums();
    private long batches;
    private boolean inFile;
    private boolean inBatch;
    private boolean answers;
    private @Nullable LocalDate created;
    private @Nullable Draft entry;
    private boolean debit;
    private boolean needsAddenda;
    private String words = "";
    private String fileReject = "";
    private String batchReject = "";

    Pass(RecordReader in, Tally tally) {
      this.in = in;
      this.tally = tally;
    }

    Summary read() throws IOException {
      tally.add(new Money(USD, 0));
      while (in.next()) {
        if (in.at(1) != '7') {
          endEntry();
        }
        switch (in.at(1)) {
          case '1' -> fileHeader();
          case '5' -> batchHeader();
          case '6' -> entry();
          case '7' -> addenda();
          case '8' -> batchControl();
          case '9' -> fileControl();
          default -> throw new UnreadableFile("Record " + in.count() + " is of no NACHA type.");
        }
      }
      endEntry();
      endFile();
      boolean payments = !answers && tally.entries() > 0;
      return tally.summary("nacha", payments ? "nacha (outbound)" : "nacha return/NOC", payments);
    }

    private void fileHeader() {
      endFile();
      inFile = true;
      created = dates.read(in.text(24, 29), null);
      fileReject = reject();
    }

    private void batchHeader() {
      endBatch();
      if (!inFile) {
        tally.missing("file header");
      }
      inFile = true;
      inBatch = true;
      batches++;
      batchReject = reject();
    }

    private void entry() {
      if (!inBatch) {
        tally.missing("batch header before one of its entries");
      }
      long amount = in.number(30, 39);
      debit = in.at(3) >= '5';
      needsAddenda = in.at(3) == '1' || in.at(3) == '6';
      batch.entry(in.number(4, 11), debit, amount);
      Draft draft = new Draft();
      draft.amount = new Money(USD, amount);
      draft.reference = in.text(40, 54);
      draft.account = in.text(13, 29);
      draft.date = created;
      draft.code = reject();
      // A reject's code overwrites part of the trace.
      draft.trace = draft.code.isEmpty() ? in.text(80, 94) : "";
      if (draft.code.isEmpty()) {
        draft.code = batchReject.isEmpty() ? fileReject : batchReject;
      }
      tally.entry(draft.amount);
      entry = draft;
    }

    private void addenda() {
      batch.records++;
      boolean change = in.at(3) == '8';
      if (entry == null) {
        tally.fault("Record " + in.count() + " is an addenda record with no entry.");
      } else if (in.at(2) == '9' && (change || in.at(3) == '9')) {
        codes.add(in.text(4, 6));
        if (codes.size() > 9) {
          throw new UnreadableFile(
              "Record " + in.count() + " is one of over 9 returns of one entry.");
        }
        entry.trace = in.text(7, 21);
        entry.correction = change ? in.text(36, 70) : "";
        entry.meaning = change ? Meaning.CHANGED : Meaning.RETURNED;
        words = change ? "" : in.text(36, 79);
      }
    }

    private void endEntry() {
      if (entry == null) {
        return;
      }
      if (!codes.isEmpty()) {
        codes.forEach(tally::code);
        entry.code = String.join(" ", codes);
        if (entry.meaning == Meaning.RETURNED) {
          entry.meaning = Causes.of(Meaning.RETURNED, codes, words);
        } else if (entry.code.startsWith("C6")) {
          // C61 to C69 turn a notification of change down.
          entry.meaning = Meaning.OTHER;
        }
      } else if (!entry.code.isEmpty()) {
        tally.code(entry.code);
        entry.meaning = Meaning.UNEXPLAINED;
      } else if (needsAddenda) {
        tally.fault(
            "Entry " + tally.entries() + " is a return with no addenda record to say of what.");
        entry.trace = "";
        entry.meaning = Meaning.OTHER;
      }
      answers = answers || entry.meaning != Meaning.UNRELATED;
      // Payouts are credits. A debit that comes back takes money away.
      if (debit && entry.meaning != Meaning.UNRELATED) {
        entry.meaning = Meaning.OTHER;
      }
      tally.reply(entry);
      entry = null;
      codes.clear();
    }

    private void batchControl() {
      in.expect(tally, "an entry count", 5, 10, batch.records);
      expect(batch, 11);
      inBatch = false;
      endBatch();
    }

    private void fileControl() {
      if (in.text(1, 55).equals("9".repeat(55))) {
        return;
      }
      endBatch();
      in.expect(tally, "a batch count", 2, 7, batches);
      in.expect(tally, "an entry count", 14, 21, whole.records);
      expect(whole, 22);
      inFile = false;
      endFile();
    }

    private void expect(Sums sums, int from) {
      in.expect(tally, "an entry hash", from, from + 9, sums.hash);
      in.expect(tally, "a debit total", from + 10, from + 21, sums.debits);
      in.expect(tally, "a credit total", from + 22, from + 33, sums.credits);
    }

    private void endBatch() {
      if (inBatch) {
        tally.missing("batch control for one of its batches");
      }
      inBatch = false;
      whole.add(batch);
      batch = new Sums();
    }

    private void endFile() {
      endBatch();
      if (inFile) {
        tally.missing("file control");
      }
      whole = new Sums();
      batches = 0;
    }

    private String reject() {
      return in.at(80) == 'R' && in.text(80, 83).equals("REJ0") ? in.text(80, 87) : "";
    }
  }
}
