package dev.baton.bankfiles.reply;

/** A file is of no known format, damaged or past a limit. The message quotes none of its data. */
public final class UnreadableFile extends RuntimeException {
  public UnreadableFile(String message) {
    super(message);
  }
}
