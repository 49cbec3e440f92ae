package dev.baton.ledger.money;

import java.security.SecureRandom;
import java.util.Locale;

/** A payout's reference: 15 capitals and digits, the most that every format carries and returns. */
public final class References {
  public static final int MOST_IN_A_BATCH = 9_999_999;

  /** No vowels, so no words; and no 0 or 1 to misread on the phone to a bank. */
  private static final String LETTERS = "BCDFGHJKLMNPQRSTVWXZ";

  private static final String SIGNS = LETTERS + "23456789";
  private static final int BATCH_LENGTH = 8;
  private static final SecureRandom RANDOM = new SecureRandom();

  private References() {}

  /** It starts with a letter, so that no spreadsheet reads a reference as a number. */
  public static String newBatch() {
    StringBuilder id = new StringBuilder().append(LETTERS.charAt(RANDOM.nextInt(LETTERS.length())));
    while (id.length() < BATCH_LENGTH) {
      id.append(SIGNS.charAt(RANDOM.nextInt(SIGNS.length())));
    }
    return id.toString();
  }

  public static String of(String batch, int ordinal) {
    return String.format(Locale.ROOT, "%s%07d", batch, ordinal);
  }
}
