package dev.baton.bankfiles.payee;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An account in Australia. A BSB has no check digit. */
public record AustralianAccount(String bsb, @Override String number) implements BankAccount {
  public AustralianAccount {
    bsb = Spelling.notZero("the BSB", Spelling.digits("the BSB", bsb, 6, 6));
    number = Spelling.accountNumber(number, 9);
  }

  public static AustralianAccount of(Map<String, ? extends @Nullable String> row) {
    return new AustralianAccount(
        Spelling.column(row, "bsb"), Spelling.column(row, "account_number"));
  }

  @Override
  public Map<String, String> columns() {
    return Map.of("bsb", bsb, "account_number", number);
  }

  @Override
  public String toString() {
    return BankAccount.mask(number);
  }
}
