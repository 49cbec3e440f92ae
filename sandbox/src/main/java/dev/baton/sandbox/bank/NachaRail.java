package dev.baton.sandbox.bank;

import java.io.IOException;
import java.io.InputStream;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A bank in the United States. */
final class NachaRail implements Rail {
  private static final Pattern FILE =
      Lines.layout("101[ \\d]\\d{9}.{10}(?<date>\\d{6})\\d{4}(?<modifier>[A-Z0-9])094101.{54}");
  private static final Pattern BATCH =
      Lines.layout(
          "5(?<class>200|220).{36}(?<company>.{10})(CCD|PPD)[!-~].{15}(?<date>\\d{6}) {3}1(?<bank>\\d{8})(?<number>\\d{7})");
  private static final Pattern ENTRY =
      Lines.layout(
          "6[23](?<side>[27])(?<routing>\\d{9})(?<account>\\w.{16})(?<amount>\\d{10})(?<id>.{15})(?<name>[!-~].{21})..0(?<trace>\\d{15})");
  private static final Pattern BATCH_END =
      Lines.layout(
          "8(?<class>\\d{3})(?<count>\\d{6})(?<sums>\\d{34})(?<company>.{10}) {25}(?<bank>\\d{8})(?<number>\\d{7})");
  private static final Pattern FILE_END =
      Lines.layout("9(?<batches>\\d{6})(?<blocks>\\d{6})(?<count>\\d{8})(?<sums>\\d{34}) {39}");
  private static final Pattern FILLER = Lines.layout("9{94}");

  /** What a control record must state. */
  private static final class Control {
    long entries;
    long banks;
    long debits;
    long credits;

    void add(String routing, boolean credit, long amount) {
      entries++;
      banks += Long.parseLong(routing.substring(0, 8));
      credits += credit ? amount : 0;
      debits += credit ? 0 : amount;
    }

    String sums() {
      return Lines.format("%010d%012d%012d", banks % 10_000_000_000L, debits, credits);
    }

    boolean statedBy(Matcher record) {
      return Lines.number(record, "count") == entries && record.group("sums").equals(sums());
    }
  }

  @Override
  public ReceivedFile parse(InputStream file, Consumer<Entry> credits) throws IOException {
    Lines lines = new Lines(file, 94);
    Matcher header = lines.take("file header", FILE);
    Control whole = new Control();
    long batches = 0;
    long count = 0;
    Matcher batch;
    do {
      batch = lines.take("batch header", BATCH);
      Malformed.unless(Lines.number(batch, "number") == ++batches, "batch numbers rise by one");
      count += batch(lines, batch, whole, credits);
    } while (lines.has(0, '5'));
    Matcher end = lines.take("file control", FILE_END);
    while (lines.taken() % 10 != 0) {
      lines.take("filler", FILLER);
    }
    lines.end();
    Malformed.unless(
        whole.statedBy(end)
            && Lines.number(end, "batches") == batches
            && Lines.number(end, "blocks") * 10 == lines.taken(),
        "the file control states the file's counts, hash and totals");
    Malformed.unless(
        whole.debits == 0 || whole.debits == whole.credits, "an offset balances the file");
    return new ReceivedFile(
        header.group("date") + header.group("modifier"),
        Lines.date(batch.group("date"), "yyMMdd"),
        "USD",
        count,
        whole.credits,
        List.of(header.group(), batch.group()));
  }

  private static long batch(Lines lines, Matcher batch, Control whole, Consumer<Entry> credits)
      throws IOException {
    Control control = new Control();
    String lastTrace = "";
    long count = 0;
    do {
      Matcher entry = lines.take("entry", ENTRY);
      String trace = entry.group("trace");
      String routing = entry.group("routing");
      boolean credit = entry.group("side").equals("2");
      long amount = Lines.number(entry, "amount");
      Malformed.unless(
          routing.charAt(8) - '0' == checkDigit(routing),
          "a routing number ends in its check digit");
      Malformed.unless(
          trace.startsWith(batch.group("bank")) && trace.compareTo(lastTrace) > 0,
          "traces start with the bank's number and rise");
      Malformed.unless(
          amount > 0 && (credit || batch.group("class").equals("200")),
          "an entry has an amount, and suits its service class");
      lastTrace = trace;
      control.add(routing, credit, amount);
      whole.add(routing, credit, amount);
      if (credit) {
        count++;
        credits.accept(
            new Entry(
                entry.group("id").strip(),
                trace,
                routing,
                entry.group("account").strip(),
                entry.group("name").strip(),
                amount));
      }
    } while (lines.has(0, '6'));
    Matcher end = lines.take("batch control", BATCH_END);
    Malformed.unless(
        control.statedBy(end)
            && Stream.of("class", "company", "bank", "number")
                .allMatch(field -> end.group(field).equals(batch.group(field))),
        "a batch control repeats its header, and states its count, hash and totals");
    return count;
  }

  private static int checkDigit(String routing) {
    int sum =
        IntStream.range(0, 8)
            .map(i -> (routing.charAt(i) - '0') * ("371".charAt(i % 3) - '0'))
            .sum();
    return (10 - sum % 10) % 10;
  }

  @Override
  public Optional<byte[]> reply(
      Answer answer, ReceivedFile file, List<Entry> entries, LocalDate day) {
    return switch (answer) {
      case RETURN -> Optional.of(returns("R02", file, entries, day));
      case DUPLICATE -> Optional.of(returns("R24", file, entries, day));
      case CHANGE -> Optional.of(returns("C01", file, entries, day));
      default -> StatusReport.onOtherRail(answer, file, entries, day);
    };
  }

  private static byte[] returns(
      String code, ReceivedFile file, List<Entry> entries, LocalDate day) {
    boolean change = code.startsWith("C");
    String sent = file.header().get(0);
    String batch = file.header().get(1);
    String ownBank = batch.substring(79, 87);
    String routing = ownBank + checkDigit(ownBank);
    List<String> records = new ArrayList<>();
    records.add(
        Lines.format(
            "101%s%s%3$ty%3$tm%3$td0600A094101",
            sent.substring(13, 23), sent.substring(3, 13), day));
    records.add(
        "5220"
            + batch.substring(4, 50)
            + (change ? "COR" : batch.substring(50, 53))
            + batch.substring(53, 87)
            + "0000001");
    Control control = new Control();
    for (Entry entry : entries) {
      long amount = change ? 0 : entry.amountMinor();
      control.add(routing, true, amount);
      String bank = entry.bank().substring(0, 8);
      String trace = Lines.format("%s%07d", bank, control.entries);
      records.add(
          Lines.format(
              "621%s%-17s%010d%-15s%-22s  1%s",
              routing, entry.account(), amount, entry.reference(), entry.name(), trace));
      records.add(
          Lines.format(
              "7%s%s%s      %s%-44s%s",
              change ? "98" : "99",
              code,
              entry.trace(),
              bank,
              change ? entry.account() + "9" : "",
              trace));
    }
    records.add(
        Lines.format(
            "8220%06d%s%-35s%s0000001",
            2 * control.entries, control.sums(), batch.substring(40, 50), ownBank));
    records.add(
        Lines.format(
            "9000001%06d%08d%s", records.size() / 10 + 1, 2 * control.entries, control.sums()));
    while (records.size() % 10 != 0) {
      records.add("9".repeat(94));
    }
    return Lines.write(94, records);
  }
}
