package dev.baton.sandbox.bank;

import java.io.IOException;
import java.io.InputStream;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** How a bank reads one format of payment file, and answers it. */
public interface Rail {
  /** The rail for {@code nacha}, {@code cpa005}, {@code aba}, {@code cnab240} or a pain.001. */
  static Rail of(String format) {
    return switch (format) {
      case "nacha" -> new NachaRail();
      case "cpa005" -> new CpaRail();
      case "aba" -> new AbaRail();
      case "cnab240" -> new CnabRail();
      case "pain.001.001.03", "pain.001.001.09" -> new SepaRail(format);
      default -> throw new IllegalArgumentException("No bank here takes " + format + ".");
    };
  }

  /**
   * Streams the credits of a file, without its balancing debit. They count only if this returns.
   *
   * @throws Malformed at the first wrong length, character, count, total or hash
   */
  ReceivedFile parse(InputStream file, Consumer<Entry> credits) throws IOException;

  /**
   * The file in which a bank gives an answer, or empty if this rail has no way to say it.
   *
   * @param entries those that the answer is about: all of them, for an answer about the file
   */
  Optional<byte[]> reply(Answer answer, ReceivedFile file, List<Entry> entries, LocalDate day);
}
