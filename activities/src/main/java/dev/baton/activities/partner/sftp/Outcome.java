package dev.baton.activities.partner.sftp;

/** What came of the step that shows a file to a partner. Each {@code why} is a whole sentence. */
public sealed interface Outcome {
  /** The server confirmed it. */
  record Delivered() implements Outcome {}

  /** The server said no and kept nothing, and this try can no longer finish. */
  record Refused(String why) implements Outcome {}

  /** The partner may have the file. Only a reply or a person can say. */
  record Unknown(String why) implements Outcome {}
}
