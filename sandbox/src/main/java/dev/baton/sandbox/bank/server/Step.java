package dev.baton.sandbox.bank.server;

/** Something that a client asks of the server. */
public enum Step {
  /** Opening a file to write it. */
  OPEN,
  /** Writing one block. */
  WRITE,
  /** Closing a file that was written. */
  CLOSE,
  RENAME,
  REMOVE,
  LIST,
  STAT,
  /** Reading one block. */
  READ
}
