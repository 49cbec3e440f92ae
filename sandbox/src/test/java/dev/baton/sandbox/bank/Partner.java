package dev.baton.sandbox.bank;

import dev.baton.bankfiles.BankFiles;
import dev.baton.bankfiles.payment.FileHeader;
import dev.baton.bankfiles.payment.Money;
import dev.baton.bankfiles.payment.PaymentWriter;
import dev.baton.bankfiles.payment.Payout;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** A partner in each format, with payees whose details are made up from their number. */
record Partner(String format, Map<String, String> options) {
  static final LocalDate DUE = LocalDate.of(2027, 1, 5);

  static List<Partner> each() {
    return BankFiles.formats().stream().map(Partner::new).toList();
  }

  Partner(String format) {
    this(format, Map.of());
  }

  PaymentWriter writer() {
    Map<String, String> settings = new HashMap<>(options);
    settings.put("name", "Büro & Söhne Marketplace Holdings International");
    settings.putAll(
        switch (format) {
          case "nacha" ->
              Map.of(
                  "routingNumber",
                  "021000021",
                  "companyId",
                  "1234567890",
                  "accountNumber",
                  "5550001");
          case "cpa005" ->
              Map.of(
                  "originatorId",
                  "1234567890",
                  "dataCentre",
                  "00320",
                  "institutionNumber",
                  "003",
                  "transitNumber",
                  "00012",
                  "accountNumber",
                  "5550001");
          case "aba" ->
              Map.of(
                  "bank", "NAB", "userId", "123456", "bsb", "083-047", "accountNumber", "5550001");
          case "cnab240" ->
              Map.of(
                  "agreement",
                  "4711",
                  "bankCode",
                  "237",
                  "branch",
                  "1234-5",
                  "accountNumber",
                  "5550001-2",
                  "taxId",
                  "11.222.333/0001-81");
          default -> Map.of("iban", "DE89370400440532013000");
        });
    return BankFiles.writer(format, settings);
  }

  Map<String, String> row(int n) {
    Map<String, String> row = new HashMap<>();
    row.put(
        "name", List.of("SHOP " + n, "Zoë <Ångström> & Søn", "Иван " + "x".repeat(200)).get(n % 3));
    row.put("account_number", account(n));
    row.put("account_type", n % 4 == 0 ? "savings" : "checking");
    row.put("routing_number", "322271627");
    row.put("institution_number", "004");
    row.put("transit_number", "01234");
    row.put("bsb", "062-000");
    row.put("bank_code", n % 2 == 0 ? "237" : "001");
    row.put("branch", "0042");
    row.put("tax_id", n % 2 == 0 ? "529.982.247-25" : "12.ABC.345/01DE-35");
    row.put("iban", account(n));
    return row;
  }

  String account(int n) {
    if (format.startsWith("pain")) {
      String bban = "37040044" + (1_000_000_000 + n);
      int check = 98 - new BigInteger(bban + "131400").mod(BigInteger.valueOf(97)).intValue();
      return "DE" + (check < 10 ? "0" : "") + check + bban;
    }
    return format.equals("cnab240") ? (700_000 + n) + "-X" : "00" + (700_000 + n);
  }

  String bank(int n) {
    return switch (format) {
      case "nacha" -> "322271627";
      case "cpa005" -> "00401234";
      case "aba" -> "062000";
      case "cnab240" -> n % 2 == 0 ? "23700042" : "00100042";
      default -> "";
    };
  }

  List<Payout> payouts(int count, long firstTrace) {
    PaymentWriter writer = writer();
    Random random = new Random(count);
    return IntStream.range(0, count)
        .mapToObj(
            n ->
                new Payout(
                    "P" + (10_000_000_000_000L + n),
                    firstTrace + n,
                    writer.payee(row(n)),
                    new Money(writer.limits().currency(), 1 + random.nextInt(99_999))))
        .toList();
  }

  FileHeader header(long count, long total) {
    return new FileHeader(
        10_007,
        2,
        DUE.minusDays(1).atTime(1, 2, 3),
        DUE,
        count,
        new Money(writer().limits().currency(), total));
  }

  FileHeader header(List<Payout> payouts) {
    return header(
        payouts.size(), payouts.stream().mapToLong(payout -> payout.amount().minor()).sum());
  }

  byte[] write(List<Payout> payouts) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    writer().write(header(payouts), payouts.iterator(), out);
    return out.toByteArray();
  }

  ReceivedFile receive(byte[] file, List<Entry> into) throws IOException {
    return Rail.of(format).parse(new ByteArrayInputStream(file), into::add);
  }
}
