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

/** A bank in Canada. */
final class CpaRail implements Rail {
  private static final String START = "(?<number>\\d{9})(?<file>\\w{10}\\d{4})";
  private static final Pattern HEADER =
      Lines.layout("A" + START + "0\\d{5}\\d{5} {20}(?<currency>CAD|USD) {1406}");
  private static final Pattern CREDITS = Lines.layout("C" + START + "(?<segments>\\d.{1439})");
  private static final Pattern TRAILER =
      Lines.layout("Z" + START + "0{22}(?<total>\\d{14})(?<count>\\d{8})0{44} {1352}");
  private static final Pattern SEGMENT =
      Lines.layout(
          "[2-7]\\d\\d(?<amount>\\d{10})0(?<date>\\d{5})0(?<bank>\\d{8})(?<account>\\w.{11})0{25}[!-~].{14}"
              + "(?<name>[!-~].{29})[!-~].{29}(?<originator>\\w{10})(?<reference>.{19})0\\d{8}\\w.{26} {24}0{11}");

  @Override
  public ReceivedFile parse(InputStream file, Consumer<Entry> credits) throws IOException {
    Lines lines = new Lines(file, 1464);
    Matcher header = lines.take("header", HEADER);
    String id = header.group("file");
    follows(header, lines, id);
    Malformed.unless(!id.endsWith("0000"), "file number 0000 is kept for tests");
    long count = 0;
    long total = 0;
    String first = "";
    String date = "";
    do {
      Matcher record = lines.take("credit record", CREDITS);
      follows(record, lines, id);
      for (String rest = record.group("segments"); !rest.isBlank(); rest = rest.substring(240)) {
        Matcher segment = SEGMENT.matcher(rest.substring(0, 240));
        Malformed.unless(
            segment.matches()
                && id.startsWith(segment.group("originator"))
                && Lines.number(segment, "amount") > 0,
            "a segment has every field, an amount and the header's originator");
        first = count++ == 0 ? segment.group() : first;
        date = segment.group("date");
        long amount = Lines.number(segment, "amount");
        total += amount;
        credits.accept(
            new Entry(
                segment.group("reference").strip(),
                "",
                segment.group("bank"),
                segment.group("account").strip(),
                segment.group("name").strip(),
                amount));
      }
    } while (lines.has(0, 'C'));
    Matcher trailer = lines.take("trailer", TRAILER);
    follows(trailer, lines, id);
    lines.end();
    Malformed.unless(
        Lines.number(trailer, "total") == total && Lines.number(trailer, "count") == count,
        "the trailer states the total and the count of segments");
    return new ReceivedFile(
        id.substring(10),
        Lines.date(date, "yyDDD"),
        header.group("currency"),
        count,
        total,
        List.of(header.group(), first));
  }

  private static void follows(Matcher record, Lines lines, String id) {
    Malformed.unless(
        Lines.number(record, "number") == lines.taken() && record.group("file").equals(id),
        "records are numbered from 1 and repeat the header's ids");
  }

  @Override
  public Optional<byte[]> reply(
      Answer answer, ReceivedFile file, List<Entry> entries, LocalDate day) {
    if (answer != Answer.RETURN) {
      return StatusReport.onOtherRail(answer, file, entries, day);
    }
    String header = file.header().get(0);
    String sent = file.header().get(1);
    // The file number is the bank's own.
    String id = Lines.format("%s%04d", header.substring(10, 20), day.getDayOfYear());
    List<String> records = new ArrayList<>();
    records.add(Lines.format("A000000001%s0%2$ty%2$tj%3$s", id, day, header.substring(30, 58)));
    for (int i = 0; i < entries.size(); i += 6) {
      StringBuilder record = new StringBuilder(Lines.format("I%09d%s", records.size() + 1, id));
      for (Entry entry : entries.subList(i, Math.min(i + 6, entries.size()))) {
        record.append(
            Lines.format(
                "905%010d%s%s%022d%s%s%-30s%s%-19s0%s%-27s%022d  %011d",
                entry.amountMinor(),
                sent.substring(13, 19),
                sent.substring(169, 190),
                0,
                sent.substring(0, 3),
                sent.substring(65, 80),
                entry.name(),
                sent.substring(110, 150),
                entry.reference(),
                entry.bank(),
                entry.account(),
                0,
                0));
      }
      records.add(record.toString());
    }
    records.add(
        Lines.format(
            "Z%09d%s%022d%014d%08d%044d",
            records.size() + 1, id, 0, Entry.total(entries), entries.size(), 0));
    return Optional.of(Lines.write(1464, records));
  }
}
