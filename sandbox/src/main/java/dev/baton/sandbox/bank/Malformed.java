package dev.baton.sandbox.bank;

/** A payment file that a bank would not take. */
public final class Malformed extends RuntimeException {
  Malformed(String why) {
    super(why);
  }

  static void unless(boolean holds, String rule) {
    if (!holds) {
      throw new Malformed("The file breaks a rule: " + rule + ".");
    }
  }
}
