package dev.baton.bankfiles.payee;

import java.util.Map;

/**
 * An account on one rail, in its one spelling: two are equal when they are the same account.
 * Constructors accept spaces, dashes and either case, and throw {@link BadDetails}.
 */
public sealed interface BankAccount
    permits AustralianAccount, BrazilianAccount, CanadianAccount, SepaAccount, UsAccount {
  /** The columns that give this account again. They hold the whole number: never log them. */
  Map<String, String> columns();

  /** The account number or IBAN, in full. */
  String number();

  /** Stars and the last four characters, or fewer if that would be over half of the number. */
  static String mask(String number) {
    int shown = Math.min(4, number.length() / 2);
    return number.isEmpty() ? "" : "****" + number.substring(number.length() - shown);
  }
}
