package dev.baton.bankfiles.cnab240;

import dev.baton.bankfiles.fixed.RecordReader;
import dev.baton.bankfiles.payment.Money;
import dev.baton.bankfiles.reply.Dates;
import dev.baton.bankfiles.reply.Draft;
import dev.baton.bankfiles.reply.Meaning;
import dev.baton.bankfiles.reply.Reply;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a retorno or a remessa. A retorno's file number is the bank's own and names no file of
 * ours, so what is said of a lot is passed on to each payout that the lot repeats.
 */
public final class Cnab240Reader implements ReplyFormat {
  private static final Pattern START = Pattern.compile("\\d{3}00000 ");
  private static final int MAX_LOT = 99_999;

  @Override
  public boolean recognises(String start) {
    return START.matcher(start).lookingAt();
  }

  @Override
  public Summary read(InputStream in, Tally tally) throws IOException {
    return new Pass(new RecordReader(in, Cnab240Writer.LENGTH), tally).read();
  }

  private record Segment(Draft draft, char movement, List<String> codes) {}

  private static final class Pass {
    private static final Currency BRL = Currency.getInstance("BRL");

    private final RecordReader in;
    private final Tally tally;
    private final Dates dates = new Dates("ddMMyyyy");
    // Held back until the lot's trailer, which can refuse them all.
    private final List<Segment> segments = new ArrayList<>();
    private final List<String> lotCodes = new ArrayList<>();
    private String bank = "";
    private boolean retorno;
    private @Nullable LocalDate created;
    private long fileStart;
    private long lotStart;
    private long lots;
    private long lotTotal;
    private String otherSegment = "";

    Pass(RecordReader in, Tally tally) {
      this.in = in;
      this.tally = tally;
    }

    Summary read() throws IOException {
      tally.add(new Money(BRL, 0));
      while (in.next()) {
        if (fileStart == 0 && in.at(8) != '0') {
          tally.missing("file header before one of its records");
        }
        switch (in.at(8)) {
          case '0' -> fileHeader();
          case '1' -> {
            endLot();
            lots++;
            lotStart = in.count();
            noteLotCodes();
          }
          case '2', '4' -> {}
          case '3' -> segment();
          case '5' -> lotTrailer();
          case '9' -> {
            endLot();
            in.expect(tally, "a lot count", 18, 23, lots);
            in.expect(tally, "a record count", 24, 29, in.count() - fileStart + 1);
            fileStart = 0;
          }
          default -> throw new UnreadableFile("Record " + in.count() + " is of no CNAB 240 type.");
        }
      }
      endFile();
      return tally.summary("cnab240", retorno ? "cnab240 retorno" : "cnab240 (outbound)", !retorno);
    }

    private void fileHeader() {
      endFile();
      fileStart = in.count();
      lots = 0;
      bank = in.text(1, 3);
      retorno = in.at(143) != '1';
      created = dates.read(in.text(144, 151), null);
    }

    private void segment() {
      if (in.at(14) != 'A') {
        // B, C and Z add to a segment A. The others are bills, taxes and collections.
        otherSegment = "BCZ".indexOf(in.at(14)) < 0 ? in.text(14, 14) : otherSegment;
        return;
      }
      if (segments.size() == MAX_LOT) {
        throw new UnreadableFile(
            "The lot at record "
                + lotStart
                + " has over "
                + MAX_LOT
                + " payments, which is the limit.");
      }
      Draft draft = new Draft();
      long amount = in.number(120, 134);
      lotTotal += amount;
      tally.entry(new Money(BRL, amount));
      long actual = in.text(163, 177).isEmpty() ? 0 : in.number(163, 177);
      draft.amount = new Money(BRL, actual == 0 ? amount : actual);
      draft.date = dates.read(actual == 0 ? "" : in.text(155, 162), created);
      draft.reference = in.text(74, 93);
      String account = in.text(30, 41);
      int zeros = 0;
      while (account.startsWith("0", zeros)) {
        zeros++;
      }
      draft.account = account.substring(zeros);
      List<String> codes = Occurrences.of(in);
      codes.forEach(tally::code);
      segments.add(new Segment(draft, in.at(15), codes));
    }

    private void lotTrailer() {
      if (lotStart == 0) {
        tally.missing("header for one of its lots");
      }
      in.expect(tally, "a record count", 18, 23, in.count() - lotStart + 1);
      if (otherSegment.isEmpty()) {
        in.expect(tally, "a total", 24, 41, lotTotal);
      }
      noteLotCodes();
      lotStart = 0;
      endLot();
    }

    /** Of a lot, "00" and "BD" mean only that nothing is wrong with it. */
    private void noteLotCodes() {
      for (String code : Occurrences.of(in)) {
        if (!code.equals("00") && !code.equals("BD") && !lotCodes.contains(code)) {
          lotCodes.add(code);
        }
      }
    }

    private void endLot() {
      if (lotStart != 0) {
        tally.missing("trailer for one of its lots");
      }
      segments.forEach(this::reply);
      if (segments.isEmpty() && !(lotCodes.isEmpty() && otherSegment.isEmpty())) {
        Draft lot = new Draft();
        lot.scope = Reply.Scope.BATCH;
        lot.date = created;
        lot.meaning = otherSegment.isEmpty() ? Meaning.OTHER : Meaning.UNRELATED;
        lot.code = otherSegment.isEmpty() ? String.join(" ", lotCodes) : "segment " + otherSegment;
        tally.reply(lot);
      }
      segments.clear();
      lotCodes.clear();
      lotStart = 0;
      lotTotal = 0;
      otherSegment = "";
    }

    private void reply(Segment segment) {
      Draft draft = segment.draft();
      if (retorno) {
        List<String> codes =
            lotCodes.isEmpty()
                ? segment.codes()
                : Stream.concat(segment.codes().stream(), lotCodes.stream()).distinct().toList();
        draft.code = String.join(" ", codes);
        Meaning said = Occurrences.meaning(bank, codes);
        draft.meaning =
            switch (segment.movement()) {
              // A reversal: even "00" says that the money came back.
              case '3' ->
                  said == Meaning.PAID
                      ? Meaning.UNEXPLAINED
                      : said == Meaning.REFUSED ? Meaning.RETURNED : said;
              // The answer to a change or a deletion: a refusal is of that, not of the payout.
              case '5', '9' ->
                  said == Meaning.REFUSED || said == Meaning.PAID ? Meaning.OTHER : said;
              default -> said;
            };
      }
      tally.reply(draft);
    }

    private void endFile() {
      endLot();
      if (fileStart != 0) {
        tally.missing("file trailer");
      }
    }
  }
}
