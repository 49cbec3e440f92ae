package dev.baton.bankfiles.payee;

import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.validator.routines.IBANValidator;
import org.jspecify.annotations.Nullable;

/**
 * An account in the Single Euro Payments Area.
 *
 * @param number the IBAN
 * @param bic empty if not given
 */
public record SepaAccount(@Override String number, String bic) implements BankAccount {
  private static final Pattern COUNTRIES =
      Pattern.compile(
          "AD|AL|AT|BE|BG|CH|CY|CZ|DE|DK|EE|ES|FI|FR|GB|GI|GR|HR|HU|IE|IS|IT|LI|LT|LU|LV|MC|MD|ME|MK"
              + "|MT|NL|NO|PL|PT|RO|RS|SE|SI|SK|SM|VA");
  private static final Pattern BIC = Pattern.compile("[A-Z]{6}[A-Z2-9][A-NP-Z0-9]([A-Z0-9]{3})?");

  public SepaAccount {
    number = Spelling.required("the IBAN", number);
    // Printed IBANs are often preceded by the word.
    number = number.startsWith("IBAN") ? number.substring(4) : number;
    switch (IBANValidator.getInstance().validate(number)) {
      case VALID -> {}
      case UNKNOWN_COUNTRY -> throw new BadDetails("the IBAN starts with no known country");
      case INVALID_LENGTH -> throw new BadDetails("the IBAN has the wrong length for its country");
      case INVALID_PATTERN -> throw new BadDetails("the IBAN has the wrong form for its country");
      case INVALID_CHECKSUM -> throw new BadDetails("the IBAN fails its check digits");
    }
    if (!COUNTRIES.matcher(number).lookingAt()) {
      throw new BadDetails("the IBAN's country is outside SEPA");
    }
    bic = Spelling.compact(bic);
    if (!bic.isEmpty() && !BIC.matcher(bic).matches()) {
      throw new BadDetails("the BIC is not a valid code of 8 or 11 characters");
    }
  }

  public static SepaAccount of(Map<String, ? extends @Nullable String> row) {
    return new SepaAccount(Spelling.column(row, "iban"), Spelling.column(row, "bic"));
  }

  @Override
  public Map<String, String> columns() {
    return Map.of("iban", number, "bic", bic);
  }

  @Override
  public String toString() {
    return BankAccount.mask(number);
  }
}
