package dev.baton.bankfiles.payment;

import java.math.BigDecimal;
import java.util.Currency;

/** An exact, signed amount in a currency's minor units, such as cents. */
public record Money(Currency currency, long minor) {
  public static Money of(String currency, long minor) {
    return new Money(Currency.getInstance(currency), minor);
  }

  /**
   * From major units, such as 12.50.
   *
   * @throws ArithmeticException if the amount would have to be rounded or cut
   */
  public static Money ofMajor(Currency currency, BigDecimal major) {
    return new Money(currency, major.movePointRight(decimals(currency)).longValueExact());
  }

  /** The sum. Throws rather than mix currencies or overflow. */
  public Money plus(Money other) {
    if (!currency.equals(other.currency)) {
      throw new IllegalArgumentException("Cannot add " + other.currency + " to " + currency + ".");
    }
    return new Money(currency, Math.addExact(minor, other.minor));
  }

  public BigDecimal major() {
    return BigDecimal.valueOf(minor, decimals(currency));
  }

  private static int decimals(Currency currency) {
    return Math.max(0, currency.getDefaultFractionDigits());
  }

  /** Such as {@code 12.50 EUR}. */
  @Override
  public String toString() {
    return major().toPlainString() + " " + currency;
  }
}
