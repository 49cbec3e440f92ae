package dev.baton.bankfiles.payment;

import dev.baton.bankfiles.payee.Alphabet;
import dev.baton.bankfiles.payee.BadDetails;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An originator's settings, as a format reads them. Faults are gathered so that one message names
 * them all. Keys match whatever their case, dashes and underscores.
 */
public final class Settings {
  private final String format;
  private final Map<String, String> given;
  private final Map<String, String> values = new HashMap<>();
  private final Map<String, String> known = new TreeMap<>();
  private final List<String> faults = new ArrayList<>();

  public Settings(String format, Map<String, String> given) {
    this.format = format;
    this.given = new TreeMap<>(given);
    this.given.forEach(
        (key, value) -> {
          if (values.put(plain(key), value.strip()) != null) {
            faults.add(key + " is given twice");
          }
        });
  }

  public String optional(String key, String otherwise) {
    known.put(plain(key), key);
    String value = values.getOrDefault(plain(key), "");
    return value.isEmpty() ? otherwise : value;
  }

  /** A value that must match a pattern, which {@code rule} puts in words. Null means no default. */
  public String matching(String key, @Nullable String otherwise, String pattern, String rule) {
    String value = optional(key, "");
    if (value.isEmpty()) {
      return otherwise == null ? missing(key) : otherwise;
    }
    if (value.matches(pattern)) {
      return value;
    }
    faults.add(key + " must be " + rule);
    return otherwise == null ? "" : otherwise;
  }

  /** Words for people, respelled and cut to fit. Null means no default. */
  public String words(String key, @Nullable String otherwise, Alphabet alphabet, int width) {
    String value = alphabet.spell(optional(key, otherwise == null ? "" : otherwise), width);
    return value.isEmpty() && otherwise == null ? missing(key) : value;
  }

  /** One of the choices, in their spelling. The first is the default. */
  public String choice(String key, String... choices) {
    String value =
        matching(
            key,
            choices[0],
            "(?i)" + String.join("|", choices),
            "one of " + String.join(", ", choices));
    return Stream.of(choices).filter(value::equalsIgnoreCase).findFirst().orElseThrow();
  }

  public boolean flag(String key) {
    return choice(key, "false", "true").equals("true");
  }

  public String lineEnd(String otherwise) {
    return switch (matching("lineEnd", otherwise, "(?i)lf|crlf|none", "lf, crlf or none")
        .toLowerCase(Locale.ROOT)) {
      case "lf" -> "\n";
      case "crlf" -> "\r\n";
      default -> "";
    };
  }

  /**
   * Bank details, from the settings that are named like a payee's columns. The first {@code
   * required} of the keys must be given. The result is for use after {@link #check}.
   */
  public <T> Supplier<T> details(
      Function<Map<String, String>, T> reader, int required, String... keys) {
    Map<String, String> row = new HashMap<>();
    int before = faults.size();
    for (int i = 0; i < keys.length; i++) {
      String column = keys[i].replaceAll("[A-Z]", "_$0").toLowerCase(Locale.ROOT);
      row.put(column, matching(keys[i], i < required ? null : "", "(?s).*", "text"));
    }
    Supplier<T> details = () -> reader.apply(row);
    if (faults.size() == before) {
      try {
        T unused = details.get();
      } catch (BadDetails bad) {
        faults.add(String.valueOf(bad.getMessage()));
      }
    }
    return details;
  }

  /** Call once every setting has been read. Throws {@link BadSettings}. */
  public void check() {
    List<String> unknown =
        given.keySet().stream().filter(key -> !known.containsKey(plain(key))).toList();
    if (!unknown.isEmpty()) {
      faults.add(
          "there is no setting "
              + String.join(" or ", unknown)
              + " (it takes "
              + String.join(", ", known.values())
              + ")");
    }
    if (!faults.isEmpty()) {
      throw new BadSettings(
          "The settings for "
              + format
              + " need mending: "
              + String.join("; ", faults.stream().distinct().toList())
              + ".");
    }
  }

  private String missing(String key) {
    faults.add(key + " is missing");
    return "";
  }

  private static String plain(String key) {
    return key.replace("-", "").replace("_", "").toLowerCase(Locale.ROOT);
  }
}
