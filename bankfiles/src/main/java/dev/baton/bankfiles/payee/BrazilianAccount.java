package dev.baton.bankfiles.payee;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An account in Brazil, with its holder's tax id. Each bank has its own rule for the check digits
 * of branches and accounts, so they are carried and not verified.
 *
 * @param branchDigit empty if the branch has none
 */
public record BrazilianAccount(
    String bank,
    String branch,
    String branchDigit,
    @Override String number,
    String digit,
    boolean savings,
    TaxId holder)
    implements BankAccount {
  private static final Pattern LAST_PART = Pattern.compile("(.*\\d)\\h*\\p{Pd}\\h*(\\w{1,2})\\s*");
  private static final Pattern CHECK_DIGITS = Pattern.compile("[0-9A-Z]{0,2}");

  public BrazilianAccount {
    bank = Spelling.notZero("the bank code", Spelling.digits("the bank code", bank, 3, 3));
    branch = Spelling.digits("the branch", branch, 1, 5);
    branchDigit = Spelling.compact(branchDigit);
    number =
        Spelling.notZero(
            "the account number", Spelling.digits("the account number", number, 1, 12));
    digit = Spelling.compact(digit);
    if (digit.isEmpty()) {
      throw new BadDetails("the account number needs its check digit after a dash");
    }
    if (branchDigit.length() > 1
        || !CHECK_DIGITS.matcher(branchDigit).matches()
        || !CHECK_DIGITS.matcher(digit).matches()) {
      throw new BadDetails("the check digit of the branch or the account is not a digit or letter");
    }
  }

  public static BrazilianAccount of(Map<String, ? extends @Nullable String> row) {
    List<String> branch = split(Spelling.column(row, "branch"));
    List<String> account = split(Spelling.column(row, "account_number"));
    // Branches have four digits, so a fifth is a check digit that lost its dash, or a mistake.
    if (Spelling.compact(branch.get(0)).matches("[1-9]\\d{4}")) {
      throw new BadDetails("the branch needs a dash before its check digit");
    }
    return new BrazilianAccount(
        Spelling.column(row, "bank_code"),
        branch.get(0),
        branch.get(1),
        account.get(0),
        account.get(1),
        Spelling.isSavings(Spelling.column(row, "account_type")),
        new TaxId(Spelling.column(row, "tax_id")));
  }

  /** Here a dash has meaning: only it tells the check digit from the number. */
  private static List<String> split(String typed) {
    Matcher parts = LAST_PART.matcher(typed);
    return parts.matches()
        ? List.of(parts.group(1).replace(".", ""), parts.group(2))
        : List.of(typed, "");
  }

  @Override
  public Map<String, String> columns() {
    return Map.of(
        "bank_code",
        bank,
        "branch",
        branchDigit.isEmpty() ? branch : branch + "-" + branchDigit,
        "account_number",
        number + "-" + digit,
        "account_type",
        Spelling.accountType(savings),
        "tax_id",
        holder.text());
  }

  @Override
  public String toString() {
    return BankAccount.mask(number);
  }
}
