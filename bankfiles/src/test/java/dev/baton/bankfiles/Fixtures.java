package dev.baton.bankfiles;

import dev.baton.bankfiles.payment.FileHeader;
import dev.baton.bankfiles.payment.Money;
import dev.baton.bankfiles.payment.PaymentWriter;
import dev.baton.bankfiles.reply.Reply;
import dev.baton.bankfiles.reply.Summary;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A partner and a payee for each format. */
final class Fixtures {
  private Fixtures() {}

  static Map<String, String> pairs(String text) {
    return Pattern.compile(";")
        .splitAsStream(text)
        .collect(
            Collectors.toMap(
                pair -> pair.substring(0, pair.indexOf('=')),
                pair -> pair.substring(pair.indexOf('=') + 1),
                (first, last) -> last,
                HashMap::new));
  }

  static PaymentWriter writer(String format) {
    return writer(format, "");
  }

  static PaymentWriter writer(String format, String more) {
    String own =
        switch (format) {
          case "nacha" -> "routingNumber=021000021;companyId=1234567890";
          case "cpa005" ->
              "originatorId=1234567890;dataCentre=00320;institutionNumber=003;transitNumber=00012;accountNumber=55501";
          case "aba" -> "bank=NAB;userId=123456;bsb=083047;accountNumber=55501";
          case "cnab240" ->
              "agreement=4711;bankCode=237;branch=1234;accountNumber=55501-2;taxId=11222333000181";
          default -> "iban=NL91ABNA0417164300";
        };
    return BankFiles.writer(format, pairs("name=Marché;" + own + ";" + more));
  }

  static Map<String, String> row(String format) {
    return pairs(
        "name=Shop;iban=DE89370400440532013000;routing_number=322271627;institution_number=004;transit_number=01234;bsb=062000;"
            + "bank_code=001;branch=42;tax_id=52998224725;account_number="
            + (format.equals("cnab240") ? "7654321-0" : "7654321"));
  }

  static FileHeader header(long number, int numberInDay, long count, Money total) {
    return new FileHeader(
        number,
        numberInDay,
        LocalDateTime.of(2027, 1, 4, 1, 2),
        LocalDate.of(2027, 1, 5),
        count,
        total);
  }

  static List<Reply> replies(String file) throws IOException {
    List<Reply> replies = new ArrayList<>();
    BankFiles.read(new ByteArrayInputStream(file.getBytes(StandardCharsets.UTF_8)), replies::add);
    return replies;
  }

  static Summary summary(String file) throws IOException {
    return BankFiles.read(
        new ByteArrayInputStream(file.getBytes(StandardCharsets.UTF_8)), reply -> {});
  }
}
