package dev.baton.sandbox.storage;

/** An error answer, with its HTTP status. */
final class Refused extends RuntimeException {
  final int status;

  Refused(int status, String message) {
    super(message);
    this.status = status;
  }
}
