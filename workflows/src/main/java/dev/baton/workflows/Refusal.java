package dev.baton.workflows;

/** A request that Baton will not carry out. The message says why, and what to type instead. */
public final class Refusal extends RuntimeException {
  public Refusal(String message) {
    super(message);
  }
}
