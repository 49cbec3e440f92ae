package dev.baton.bankfiles.payee;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An account in Canada. None of its parts has a check digit. */
public record CanadianAccount(String institution, String transit, @Override String number)
    implements BankAccount {
  public CanadianAccount {
    institution =
        Spelling.notZero(
            "the institution number", Spelling.digits("the institution number", institution, 3, 3));
    transit = Spelling.digits("the transit number", transit, 5, 5);
    number = Spelling.accountNumber(number, 12);
  }

  public static CanadianAccount of(Map<String, ? extends @Nullable String> row) {
    return new CanadianAccount(
        Spelling.column(row, "institution_number"),
        Spelling.column(row, "transit_number"),
        Spelling.column(row, "account_number"));
  }

  @Override
  public Map<String, String> columns() {
    return Map.of(
        "institution_number", institution, "transit_number", transit, "account_number", number);
  }

  @Override
  public String toString() {
    return BankAccount.mask(number);
  }
}
