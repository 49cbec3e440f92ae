package dev.baton.bankfiles.reply;

import java.io.IOException;
import java.io.InputStream;

/** One family of files that can be read. */
public interface ReplyFormat {
  /** Whether a file that starts with these characters, one for each byte, is of this family. */
  boolean recognises(String start);

  /** Reads to the end, telling the tally of each entry, reply and fault. */
  Summary read(InputStream in, Tally tally) throws IOException;
}
