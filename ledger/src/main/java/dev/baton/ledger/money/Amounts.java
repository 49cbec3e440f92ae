package dev.baton.ledger.money;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Currency;
import java.util.Locale;

/** Sums and counts as people read them. A sum of earnings can be past the range of a long. */
public final class Amounts {
  private Amounts() {}

  /** Such as {@code 1,204.50 USD}. */
  public static String money(BigInteger minor, String currency) {
    int decimals = Math.max(0, Currency.getInstance(currency).getDefaultFractionDigits());
    return String.format(
        Locale.ROOT, "%,." + decimals + "f %s", new BigDecimal(minor, decimals), currency);
  }

  public static String money(long minor, String currency) {
    return money(BigInteger.valueOf(minor), currency);
  }

  /** Such as {@code 1 payee} or {@code 1,204 payees}. */
  public static String count(long count, String noun) {
    return String.format(Locale.ROOT, count == 1 ? "%,d %s" : "%,d %ss", count, noun);
  }
}
