package dev.baton.bankfiles.payee;

import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A postal address, which only SEPA files carry. The street and postcode may be empty. */
public record Address(String street, String postcode, String town, String country) {
  private static final Set<String> COUNTRIES = Set.of(Locale.getISOCountries());

  public Address {
    street = Alphabet.SEPA.spell(street, 70);
    postcode = Alphabet.SEPA.spell(postcode, 16);
    town = Alphabet.SEPA.spell(town, 35);
    country = Spelling.compact(country);
    if (town.isEmpty() || !COUNTRIES.contains(country)) {
      throw new BadDetails("an address needs a town and a two-letter country code");
    }
  }

  /** The row's address, or null if it names no street, postcode or town. */
  public static @Nullable Address of(Map<String, ? extends @Nullable String> row) {
    String street = Spelling.column(row, "street");
    String postcode = Spelling.column(row, "postcode");
    String town = Spelling.column(row, "town");
    return street.isBlank() && postcode.isBlank() && town.isBlank()
        ? null
        : new Address(street, postcode, town, Spelling.column(row, "country"));
  }

  @Override
  public String toString() {
    return "an address in " + country;
  }
}
