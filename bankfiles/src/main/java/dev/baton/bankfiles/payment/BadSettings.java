package dev.baton.bankfiles.payment;

/** An originator's settings cannot be used. The message names each setting and quotes no value. */
public final class BadSettings extends RuntimeException {
  public BadSettings(String message) {
    super(message);
  }
}
