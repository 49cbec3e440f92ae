package dev.baton.bankfiles.payee;

import java.util.regex.Pattern;

/** A Brazilian CPF (11 digits) or CNPJ (14 characters, of which the first 12 may be letters). */
public record TaxId(String text) {
  private static final Pattern FORM = Pattern.compile("\\d{11}|[0-9A-Z]{12}\\d\\d");

  public TaxId {
    text = Spelling.required("the tax id", text.replace(".", "").replace("/", ""));
    if (!FORM.matcher(text).matches()) {
      throw new BadDetails("the tax id must be a CPF of 11 digits or a CNPJ of 14 characters");
    }
    boolean cpf = text.length() == 11;
    int topWeight = cpf ? 11 : 9;
    boolean oneRepeatedDigit = text.replace(text.substring(0, 1), "").isEmpty();
    if (oneRepeatedDigit
        || !checks(text, text.length() - 2, topWeight)
        || !checks(text, text.length() - 1, topWeight)) {
      throw new BadDetails("the " + (cpf ? "CPF" : "CNPJ") + " fails its check digits");
    }
  }

  public boolean isCompany() {
    return text.length() == 14;
  }

  /** Modulus 11, with weights that rise from 2 leftwards and start again after the top one. */
  private static boolean checks(String text, int digitAt, int topWeight) {
    int sum = 0;
    for (int i = 0; i < digitAt; i++) {
      sum += (text.charAt(digitAt - 1 - i) - '0') * (2 + i % (topWeight - 1));
    }
    return text.charAt(digitAt) - '0' == (sum % 11 < 2 ? 0 : 11 - sum % 11);
  }

  @Override
  public String toString() {
    return BankAccount.mask(text);
  }
}
