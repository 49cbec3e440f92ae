package dev.baton.sandbox.bank;

import com.google.common.base.Splitter;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;

/**
 * Where a bank of some format is, and the details of its made-up customer.
 *
 * @param confirms whether its replies say that a payout was paid
 */
record Region(String format, ZoneId zone, String calendar, boolean confirms, String originator) {
  static Region of(String format) {
    return switch (format) {
      case "nacha" ->
          new Region(
              format,
              ZoneId.of("America/New_York"),
              "fed",
              false,
              "routingNumber=021000021 companyId=1234567890 accountNumber=5550001");
      case "cpa005" ->
          new Region(
              format,
              ZoneId.of("America/Toronto"),
              "payments-canada",
              false,
              "originatorId=1234567890 dataCentre=00320 institutionNumber=003 transitNumber=00012"
                  + " accountNumber=5550001");
      case "aba" ->
          new Region(
              format,
              ZoneId.of("Australia/Sydney"),
              "becs",
              false,
              "bank=NAB userId=123456 bsb=083-047 accountNumber=5550001");
      case "cnab240" ->
          new Region(
              format,
              ZoneId.of("America/Sao_Paulo"),
              "brazil",
              true,
              "agreement=4711 bankCode=237 branch=1234-5 accountNumber=5550001-2"
                  + " taxId=11222333000181");
      default ->
          new Region(
              format, ZoneId.of("Europe/Berlin"), "target2", true, "iban=DE89370400440532013000");
    };
  }

  Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>();
    settings.put("format", format);
    settings.put("zone", zone.getId());
    settings.put("calendar", calendar);
    settings.put("payFrom", "2024-01-01");
    settings.put("firstFileNumber", "1");
    settings.put("firstTraceNumber", "1");
    if (confirms) {
      settings.put("silence.acknowledgeWithin", "4h");
    } else {
      settings.put("silence.paidAfterDays", "2");
    }
    settings.put("originator.name", "Example Market");
    Splitter.on(' ')
        .withKeyValueSeparator('=')
        .split(originator)
        .forEach((key, value) -> settings.put("originator." + key, value));
    return settings;
  }
}
