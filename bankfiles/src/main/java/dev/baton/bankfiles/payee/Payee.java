package dev.baton.bankfiles.payee;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Someone who can be paid. {@code PaymentWriter.payee} makes one from a row. */
public record Payee(String name, BankAccount account, @Nullable Address address) {
  /** The payee of a row, with its name in the given characters. */
  public static Payee of(
      Map<String, ? extends @Nullable String> row,
      Alphabet alphabet,
      BankAccount account,
      @Nullable Address address) {
    String typed = Spelling.column(row, "name");
    String name = alphabet.spell(typed, 140);
    if (name.isEmpty()) {
      throw new BadDetails(
          typed.isBlank()
              ? "the name is missing"
              : "the name has no letter or digit that the bank's format can carry");
    }
    return new Payee(name, account, address);
  }

  /** The row that gives this payee again, for storing. It holds the whole account number. */
  public Map<String, String> columns() {
    Map<String, String> row = new TreeMap<>(account.columns());
    row.put("name", name);
    if (address != null) {
      row.put("street", address.street());
      row.put("postcode", address.postcode());
      row.put("town", address.town());
      row.put("country", address.country());
    }
    return row;
  }

  @Override
  public String toString() {
    return "payee " + account;
  }
}
