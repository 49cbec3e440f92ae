package dev.baton.bankfiles.payee;

import java.util.Map;
import org.apache.commons.validator.routines.checkdigit.ABANumberCheckDigit;
import org.jspecify.annotations.Nullable;

/** An account in the United States. */
public record UsAccount(String routing, @Override String number, boolean savings)
    implements BankAccount {
  public UsAccount {
    routing = checkRouting(routing);
    number = Spelling.accountNumber(number, 17);
  }

  public static UsAccount of(Map<String, ? extends @Nullable String> row) {
    return new UsAccount(
        Spelling.column(row, "routing_number"),
        Spelling.column(row, "account_number"),
        Spelling.isSavings(Spelling.column(row, "account_type")));
  }

  /** The nine digits of a routing number. */
  public static String checkRouting(String typed) {
    String routing = Spelling.digits("the routing number", typed, 9, 9);
    if (!ABANumberCheckDigit.ABAN_CHECK_DIGIT.isValid(routing)) {
      throw new BadDetails("the routing number fails its check digit");
    }
    return routing;
  }

  @Override
  public Map<String, String> columns() {
    return Map.of(
        "routing_number",
        routing,
        "account_number",
        number,
        "account_type",
        Spelling.accountType(savings));
  }

  @Override
  public String toString() {
    return BankAccount.mask(number);
  }
}
