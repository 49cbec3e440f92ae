package dev.baton.bankfiles.payee;

import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Takes the harmless variety out of numbers that people typed. */
final class Spelling {
  private Spelling() {}

  /** Upper case, without spaces and dashes. Anything else stays, for the caller to refuse. */
  static String compact(String typed) {
    StringBuilder kept = new StringBuilder(typed.length());
    for (int i = 0; i < typed.length(); i++) {
      char c = typed.charAt(i);
      if (c >= 'a' && c <= 'z') {
        kept.append((char) (c - 'a' + 'A'));
      } else if (isDigit(c)
          || !(isBlank(c) || Character.getType(c) == Character.DASH_PUNCTUATION)) {
        kept.append(c);
      }
    }
    return kept.toString();
  }

  static String required(String what, String typed) {
    String text = compact(typed);
    if (text.isEmpty()) {
      throw new BadDetails(what + " is missing");
    }
    return text;
  }

  static String digits(String what, String typed, int min, int max) {
    String text = required(what, typed);
    if (text.length() < min || text.length() > max || !text.chars().allMatch(Spelling::isDigit)) {
      throw new BadDetails(what + " must be " + (min == max ? "" : "at most ") + max + " digits");
    }
    return text;
  }

  static String accountNumber(String typed, int max) {
    String text = required("the account number", typed);
    if (!text.chars().allMatch(c -> isDigit(c) || (c >= 'A' && c <= 'Z'))) {
      throw new BadDetails("the account number may hold only digits and letters");
    }
    if (text.length() > max) {
      throw new BadDetails("the account number is longer than " + max + " characters");
    }
    return notZero("the account number", text);
  }

  /** Catches placeholders such as 000000 and NULL. */
  static String notZero(String what, String text) {
    if (text.chars().noneMatch(c -> c >= '1' && c <= '9')) {
      throw new BadDetails(what + " has no digit but zero");
    }
    return text;
  }

  static boolean isSavings(String accountType) {
    return switch (compact(accountType)) {
      case "", "CHECKING" -> false;
      case "SAVINGS" -> true;
      default -> throw new BadDetails("the account type must be checking or savings");
    };
  }

  static String accountType(boolean savings) {
    return savings ? "savings" : "checking";
  }

  static String column(Map<String, ? extends @Nullable String> row, String name) {
    return Objects.requireNonNullElse(row.get(name), "");
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  private static boolean isBlank(char c) {
    return Character.isWhitespace(c)
        || Character.isSpaceChar(c)
        || Character.getType(c) == Character.FORMAT;
  }
}
