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
import java.util.stream.Stream;

/** A bank in Australia. */
final class AbaRail implements Rail {
  private static final String TEXT = "[\\w ^\\[\\]',?;:=#/\\x2e*()&%!$@+-]";
  private static final Pattern HEADER =
      Lines.layout(
          "0( {16}|\\d{3}-\\d{3}[ \\w]{9}) 01[A-Z]{3} {7}"
              + TEXT
              + "{26}(?<user>\\d{6})"
              + TEXT
              + "{7}(?<id>"
              + TEXT
              + "{5})(?<date>\\d{6}) {40}");
  private static final Pattern DETAIL =
      Lines.layout(
          "1(?<bsb>\\d{3}-\\d{3})(?<account>[ \\w]{8}\\w) (?<code>13|50|53)(?<amount>\\d{10})(?<name>(?! )"
              + TEXT
              + "{32})(?<reference>"
              + TEXT
              + "{18})(?<own>\\d{3}-\\d{3}[ \\w]{8}\\w)(?! )"
              + TEXT
              + "{16}0{8}");
  private static final Pattern TRAILER =
      Lines.layout(
          "7999-999 {12}(?<net>\\d{10})(?<credits>\\d{10})(?<debits>\\d{10}) {24}(?<count>\\d{6}) {40}");

  @Override
  public ReceivedFile parse(InputStream file, Consumer<Entry> credits) throws IOException {
    Lines lines = new Lines(file, 120);
    Matcher header = lines.take("header", HEADER);
    long count = 0;
    long total = 0;
    long debits = 0;
    Matcher detail;
    do {
      detail = lines.take("detail", DETAIL);
      long amount = Lines.number(detail, "amount");
      Malformed.unless(amount > 0, "a detail has an amount");
      if (detail.group("code").equals("13")) {
        Malformed.unless(
            detail.group().startsWith(detail.group("own"), 1),
            "only the funding account is debited");
        debits += amount;
      } else {
        count++;
        total += amount;
        credits.accept(
            new Entry(
                detail.group("reference").strip(),
                "",
                detail.group("bsb").replace("-", ""),
                detail.group("account").strip(),
                detail.group("name").strip(),
                amount));
      }
    } while (lines.has(0, '1'));
    Matcher trailer = lines.take("trailer", TRAILER);
    lines.end();
    Malformed.unless(
        Stream.of("net", "credits", "debits", "count")
            .map(field -> Lines.number(trailer, field))
            .toList()
            .equals(List.of(total - debits, total, debits, lines.taken() - 2)),
        "the trailer states the totals and the count");
    Malformed.unless(debits == 0 || debits == total, "a contra entry balances the file");
    return new ReceivedFile(
        header.group("id"),
        Lines.date(header.group("date"), "ddMMyy"),
        "AUD",
        count,
        total,
        List.of(header.group(), detail.group()));
  }

  @Override
  public Optional<byte[]> reply(
      Answer answer, ReceivedFile file, List<Entry> entries, LocalDate day) {
    if (answer != Answer.RETURN) {
      return StatusReport.onOtherRail(answer, file, entries, day);
    }
    String header = file.header().get(0);
    String sent = file.header().get(1);
    List<String> records = new ArrayList<>();
    records.add(
        Lines.format("0%17s%sDE RETURNS  %3$td%3$tm%3$ty", "", header.substring(18, 62), day));
    for (Entry entry : entries) {
      // The two accounts trade places.
      records.add(
          Lines.format(
              "2%s350%010d%-32s%-18s%s-%s%9s%s%td%s",
              sent.substring(80, 96),
              entry.amountMinor(),
              entry.name(),
              entry.reference(),
              entry.bank().substring(0, 3),
              entry.bank().substring(3),
              entry.account(),
              sent.substring(96, 112),
              file.valueDate(),
              header.substring(56, 62)));
    }
    long total = Entry.total(entries);
    records.add(
        Lines.format(
            "7999-999%12s%010d%010d%010d%24s%06d", "", total, total, 0, "", entries.size()));
    return Optional.of(Lines.write(120, records));
  }
}
