package dev.baton.sandbox.demo;

import java.util.List;
import java.util.Map;
import org.apache.commons.validator.routines.checkdigit.CheckDigitException;
import org.apache.commons.validator.routines.checkdigit.IBANCheckDigit;

/** A made-up shop whose rewards members redeem. Each market has one of each name. */
record Merchant(Market market, int number) {
  static final List<String> NAMES =
      List.of("Corner Café", "Paper & Ink", "Green Thumb Florists", "Sticker Stall");

  String id() {
    return market.code() + "-" + number;
  }

  String name() {
    return NAMES.get(number - 1);
  }

  /** It earns so little that its balance stays below any usual minimum. */
  boolean tiny() {
    return number == NAMES.size();
  }

  /** Its first account is 0. The number is as the bank's books have it. */
  String account(int nth) {
    String digits = String.valueOf(48_151_600 + 10 * nth + number);
    return switch (market) {
      case EUROPE -> germanIban("3704004400" + digits);
      case BRAZIL -> digits + "-7";
      default -> digits;
    };
  }

  /** The columns of {@code bank_accounts} that its market uses. */
  Map<String, String> details(int nth) {
    String account = account(nth);
    return switch (market) {
      case AUSTRALIA -> Map.of("bsb", "062-000", "account_number", account);
      case EUROPE -> Map.of("iban", account);
      case BRAZIL -> Map.of("bank_code", "001", "branch", "0042", "account_number", account);
      case CANADA ->
          Map.of("institution_number", "004", "transit_number", "01234", "account_number", account);
      case US -> Map.of("routing_number", "322271627", "account_number", account);
    };
  }

  private static String germanIban(String national) {
    try {
      return "DE" + IBANCheckDigit.IBAN_CHECK_DIGIT.calculate("DE00" + national) + national;
    } catch (CheckDigitException e) {
      throw new IllegalArgumentException(e);
    }
  }
}
