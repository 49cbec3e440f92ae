package dev.baton.bankfiles.bai2;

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
import java.util.Currency;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads BAI2 statements. A payout is known by the customer reference of a transaction. */
public final class Bai2Reader implements ReplyFormat {
  private static final Pattern START = Pattern.compile("0[0-3],[^,\\r\\n]*,");
  private static final Pattern ACH_REASON = Pattern.compile("\\bR\\d\\d\\b");

  /** Debits for outgoing ACH entries and transfers. */
  private static final Set<String> PAYMENTS =
      Set.of("447", "451", "455", "466", "469", "495", "508");

  /** Credits for returned, rejected and reversed ones. */
  private static final Set<String> RETURNS = Set.of("168", "252", "257", "258", "261", "266");

  @Override
  public boolean recognises(String start) {
    return START.matcher(start).lookingAt();
  }

  @Override
  public Summary read(InputStream in, Tally tally) throws IOException {
    return new Pass(new Bai2Records(in), tally).read();
  }

  /** A file, group or account, from its header to its trailer. */
  private static final class Level {
    final String name;
    long start;
    long total;
    long parts;

    Level(String name) {
      this.name = name;
    }
  }

  private static final class Pass {
    private static final Currency USD = Currency.getInstance("USD");

    private final Bai2Records in;
    private final Tally tally;
    private final Dates dates = new Dates("yyMMdd");
    private final Level file = new Level("file");
    private final Level group = new Level("group");
    private final Level account = new Level("account");
    private Currency groupCurrency = USD;
    private Currency currency = USD;
    private @Nullable LocalDate asOf;
    private boolean real = true;

    Pass(Bai2Records in, Tally tally) {
      this.in = in;
      this.tally = tally;
    }

    Summary read() throws IOException {
      while (in.next()) {
        switch (in.field()) {
          case "01" -> open(file);
          case "02" -> groupHeader();
          case "03" -> accountHeader();
          case "16" -> transaction();
          case "49" -> close(account);
          case "98" -> close(group);
          case "99" -> close(file);
          default -> tally.missing("file header (01) at its start");
        }
      }
      List.of(account, group, file).forEach(this::mustBeClosed);
      if (tally.entries() == 0) {
        tally.add(new Money(currency, 0));
      }
      return tally.summary("bai2", "bai2", false);
    }

    private void groupHeader() {
      open(group);
      file.parts++;
      skip(2);
      // Status 2 deletes what was sent before, and 4 is a test.
      real = !Set.of("2", "4").contains(in.field());
      asOf = dates.read(in.field(), null);
      skip(1);
      groupCurrency = currency(USD);
    }

    private void accountHeader() {
      open(account);
      group.parts++;
      skip(1);
      currency = currency(groupCurrency);
      while (in.hasField()) {
        // Banks differ in how many commas they leave between summaries.
        if (!in.field().isEmpty()) {
          add(in.number());
          skip(1);
          skipFunds();
        }
      }
    }

    private void transaction() {
      if (account.start == 0) {
        tally.missing("account header before one of its transactions");
      }
      Draft draft = new Draft();
      draft.statement = true;
      draft.date = asOf;
      draft.code = in.field();
      if (draft.code.length() != 3) {
        throw new UnreadableFile("Record " + in.first() + " has no type code of three digits.");
      }
      long amount = in.number();
      add(amount);
      draft.amount = new Money(currency, Math.abs(amount));
      skipFunds();
      skip(1);
      draft.reference = in.field();
      tally.entry(draft.amount);
      tally.code(draft.code);
      if (real && amount > 0 && RETURNS.contains(draft.code)) {
        String text = in.rest();
        List<String> reasons =
            ACH_REASON.matcher(text).results().map(found -> found.group()).distinct().toList();
        draft.meaning = Causes.of(Meaning.RETURNED, reasons, text);
        draft.code = (draft.code + " " + String.join(" ", reasons)).strip();
      } else if (real && !draft.reference.isEmpty()) {
        draft.meaning = amount > 0 && PAYMENTS.contains(draft.code) ? Meaning.PAID : Meaning.OTHER;
      }
      // Some banks give an ACH entry's trace as the customer reference.
      if (draft.reference.length() == 15 && draft.reference.chars().allMatch(Character::isDigit)) {
        draft.trace = draft.reference;
        draft.reference = "";
      }
      tally.reply(draft);
    }

    private void skipFunds() {
      switch (in.field()) {
        case "V" -> skip(2);
        case "S" -> skip(3);
        case "D" -> skip(2 * in.number());
        default -> {}
      }
    }

    private void skip(long fields) {
      for (long i = 0; i < fields && in.hasField(); i++) {
        in.field();
      }
    }

    private Currency currency(Currency otherwise) {
      String code = in.field();
      try {
        return code.isEmpty() ? otherwise : Currency.getInstance(code);
      } catch (IllegalArgumentException unknown) {
        throw new UnreadableFile("Record " + in.first() + " names no known currency.");
      }
    }

    private void add(long amount) {
      account.total += amount;
      group.total += amount;
      file.total += amount;
    }

    private void open(Level level) {
      mustBeClosed(level);
      level.start = in.first();
      level.total = 0;
      level.parts = 0;
    }

    private void close(Level level) {
      if (level.start == 0) {
        tally.missing(level.name + " header before one of its trailers");
        return;
      }
      String where = "Record " + in.first() + ", the " + level.name + " trailer,";
      tally.compare(where, "a control total", in.number(), level.total);
      if (level != account) {
        tally.compare(
            where, level == file ? "a group count" : "an account count", in.number(), level.parts);
      }
      tally.compare(where, "a record count", in.number(), in.last() - level.start + 1);
      level.start = 0;
    }

    private void mustBeClosed(Level level) {
      if (level.start != 0) {
        tally.missing(level.name + " trailer");
      }
    }
  }
}
