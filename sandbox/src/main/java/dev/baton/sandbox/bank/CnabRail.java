package dev.baton.sandbox.bank;

import java.io.IOException;
import java.io.InputStream;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A bank in Brazil. */
final class CnabRail implements Rail {
  private static final String NAME = "[!-`][ -`]{29}";
  private static final String TAX_ID = "(1000\\d{11}|2[0-9A-Z]{12}\\d\\d)";
  private static final String COMPANY = TAX_ID + ".{20}\\d{5}.\\d{12}\\w." + NAME;
  private static final Pattern FILE =
      Lines.layout(
          "(?<bank>\\d{3})00000 {9}" + COMPANY + ".{30} {10}1\\d{14}(?<id>\\d{6})\\d{8} {69}");
  private static final Pattern LOT =
      Lines.layout("(?<lot>\\d{7})1C\\d\\d(?<method>01|05|41)\\d{3} " + COMPANY + ".{128} {10}");
  private static final Pattern A =
      Lines.layout(
          "(?<lot>\\d{7})3(?<sequence>\\d{5})A000(?<clearing>000|018)(?<bank>\\d{3})(?<branch>\\d{5}).(?<account>\\d{12})(?<digit>\\w.)(?<name>"
              + NAME
              + ")(?<reference>.{20})(?<date>\\d{8})BRL0{15}(?<amount>\\d{15}) {20}0{23}.{52}0 {10}");
  private static final Pattern B =
      Lines.layout("(?<lot>\\d{7})3(?<sequence>\\d{5})B {3}" + TAX_ID + ".{95}\\d{83}.{30}");
  private static final Pattern LOT_END =
      Lines.layout("(?<lot>\\d{7})5 {9}(?<records>\\d{6})(?<total>\\d{18})0{24} {175}");
  private static final Pattern FILE_END =
      Lines.layout("(?<bank>\\d{3})99999 {9}(?<lots>\\d{6})(?<records>\\d{6})0{6} {205}");

  @Override
  public ReceivedFile parse(InputStream file, Consumer<Entry> credits) throws IOException {
    Lines lines = new Lines(file, 240);
    Matcher header = lines.take("file header", FILE);
    String bank = header.group("bank");
    long lots = 0;
    long count = 0;
    long total = 0;
    String date = "";
    Matcher lot;
    do {
      lot = lines.take("lot header", LOT);
      String number = Lines.format("%s%04d", bank, ++lots);
      boolean ted = lot.group("method").equals("41");
      long sequence = 0;
      long lotTotal = 0;
      do {
        Matcher a = lines.take("segment A", A);
        for (Matcher segment : List.of(a, lines.take("segment B", B))) {
          Malformed.unless(
              segment.group("lot").equals(number)
                  && Lines.number(segment, "sequence") == ++sequence,
              "segments are numbered from 1 in their lot");
        }
        Malformed.unless(
            ted != a.group("bank").equals(bank) && ted == a.group("clearing").equals("018"),
            "TED is for other banks, and only for them");
        Entry entry = entry(a);
        Malformed.unless(entry.amountMinor() > 0, "a payment has an amount");
        count++;
        lotTotal += entry.amountMinor();
        date = a.group("date");
        credits.accept(entry);
      } while (lines.has(7, '3'));
      Matcher end = lines.take("lot trailer", LOT_END);
      Malformed.unless(
          lot.group("lot").equals(number) && end.group("lot").equals(number),
          "lots are numbered from 1");
      Malformed.unless(
          Lines.number(end, "records") == sequence + 2 && Lines.number(end, "total") == lotTotal,
          "a lot's trailer states its count and total");
      total += lotTotal;
    } while (lines.has(7, '1'));
    Matcher end = lines.take("file trailer", FILE_END);
    lines.end();
    Malformed.unless(
        end.group("bank").equals(bank)
            && Lines.number(end, "lots") == lots
            && Lines.number(end, "records") == lines.taken(),
        "the file's trailer states its counts");
    return new ReceivedFile(
        header.group("id"),
        Lines.date(date, "ddMMyyyy"),
        "BRL",
        count,
        total,
        List.of(header.group(), lot.group()));
  }

  private static Entry entry(Matcher a) {
    return new Entry(
        a.group("reference").strip(),
        "",
        a.group("bank") + a.group("branch"),
        Lines.number(a, "account") + "-" + a.group("digit").strip(),
        a.group("name").strip(),
        Lines.number(a, "amount"));
  }

  @Override
  public Optional<byte[]> reply(
      Answer answer, ReceivedFile file, List<Entry> entries, LocalDate day) {
    return switch (answer) {
      case ACKNOWLEDGE, CHANGE -> Optional.empty();
      case ACCEPT -> retorno(file, entries, day, '0', "BD", "");
      case PAY -> retorno(file, entries, day, '0', "00", "");
      case REFUSE -> retorno(file, entries, day, '0', "AN", "");
      case DUPLICATE -> retorno(file, entries, day, '0', "BB", "");
      case RETURN -> retorno(file, entries, day, '3', "AN", "");
      case REFUSE_FILE -> retorno(file, entries, day, '0', "", "HF");
      case DUPLICATE_FILE -> retorno(file, entries, day, '0', "", "HIAA");
    };
  }

  private static Optional<byte[]> retorno(
      ReceivedFile file,
      List<Entry> entries,
      LocalDate day,
      char movement,
      String code,
      String lotCode) {
    String header = file.header().get(0);
    String bank = header.substring(0, 3);
    DateTimeFormatter date = DateTimeFormatter.ofPattern("ddMMyyyy");
    boolean paid = code.equals("00");
    List<String> records = new ArrayList<>();
    // The file number is the bank's own.
    records.add(
        Lines.format(
            "%s2%s060000%06d%s",
            header.substring(0, 142), date.format(day), day.toEpochDay(), header.substring(163)));
    int lots = 0;
    for (int from = 0; from < entries.size(); from += 99_999) {
      List<Entry> lot = entries.subList(from, Math.min(from + 99_999, entries.size()));
      String number = Lines.format("%s%04d", bank, ++lots);
      records.add(number + file.header().get(1).substring(7, 230));
      int sequence = 0;
      for (Entry entry : lot) {
        int dash = entry.account().indexOf('-');
        records.add(
            Lines.format(
                "%s3%05dA%c00000%s %012d%-2s%-30s%-20s%sBRL%015d%015d%20s%s%015d%52s0%s",
                number,
                ++sequence,
                movement,
                entry.bank(),
                Long.parseLong(entry.account().substring(0, dash)),
                entry.account().substring(dash + 1),
                entry.name(),
                entry.reference(),
                date.format(file.valueDate()),
                0,
                entry.amountMinor(),
                "",
                paid ? date.format(day) : "00000000",
                paid ? entry.amountMinor() : 0,
                "",
                code));
      }
      records.add(
          Lines.format(
              "%s5%9s%06d%018d%024d%165s%s",
              number, "", sequence + 2, Entry.total(lot), 0, "", lotCode));
    }
    records.add(Lines.format("%s99999%9s%06d%06d000000", bank, "", lots, records.size() + 1));
    return Optional.of(Lines.write(240, records));
  }
}
