package dev.baton.bankfiles;

import dev.baton.bankfiles.aba.AbaReader;
import dev.baton.bankfiles.aba.AbaWriter;
import dev.baton.bankfiles.bai2.Bai2Reader;
import dev.baton.bankfiles.cnab240.Cnab240Reader;
import dev.baton.bankfiles.cnab240.Cnab240Writer;
import dev.baton.bankfiles.cpa005.Cpa005Reader;
import dev.baton.bankfiles.cpa005.Cpa005Writer;
import dev.baton.bankfiles.iso20022.Iso20022Reader;
import dev.baton.bankfiles.iso20022.Pain001Writer;
import dev.baton.bankfiles.nacha.NachaReader;
import dev.baton.bankfiles.nacha.NachaWriter;
import dev.baton.bankfiles.payment.BadSettings;
import dev.baton.bankfiles.payment.PaymentFormat;
import dev.baton.bankfiles.payment.PaymentWriter;
import dev.baton.bankfiles.payment.Settings;
import dev.baton.bankfiles.reply.Reply;
import dev.baton.bankfiles.reply.ReplyFormat;
import dev.baton.bankfiles.reply.Summary;
import dev.baton.bankfiles.reply.Tally;
import dev.baton.bankfiles.reply.UnreadableFile;
import java.io.BufferedInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** The way in: a writer for a partner's payment files, and a reader for any bank file. */
public final class BankFiles {
  /** The largest file that is read: 4 GiB. Check a known size against it before reading. */
  public static final long MAX_BYTES = 4L << 30;

  private static final int START = 128;
  private static final String BYTE_ORDER_MARK = "\u00ef\u00bb\u00bf";

  private static final Map<String, Function<Settings, PaymentFormat>> WRITERS =
      Map.of(
          "nacha", NachaWriter::new,
          "cpa005", Cpa005Writer::new,
          "pain.001.001.03", Pain001Writer::version3,
          "pain.001.001.09", Pain001Writer::version9,
          "cnab240", Cnab240Writer::new,
          "aba", AbaWriter::new);

  private static final List<ReplyFormat> READERS =
      List.of(
          new Iso20022Reader(),
          new Bai2Reader(),
          new Cnab240Reader(),
          new NachaReader(),
          new Cpa005Reader(),
          new AbaReader());

  private BankFiles() {}

  /** The names that {@link #writer} takes. */
  public static List<String> formats() {
    return WRITERS.keySet().stream().sorted().toList();
  }

  /**
   * A writer for one originator. The settings of each format are in docs/bank-files.md.
   *
   * @throws BadSettings naming every setting that is missing, wrong or unknown
   */
  public static PaymentWriter writer(String format, Map<String, String> settings) {
    Function<Settings, PaymentFormat> setUp = WRITERS.get(format);
    if (setUp == null) {
      throw new BadSettings(
          "There is no payment format \""
              + format
              + "\". Use one of "
              + String.join(", ", formats())
              + ".");
    }
    return new PaymentWriter(new Settings(format, settings), setUp);
  }

  /**
   * Detects a file's format and streams its replies. The stream is left open.
   *
   * <p>Totals come last in a file, so replies arrive before it is known to be sound. Apply them
   * only if this returns, and the summary has no faults.
   *
   * @throws UnreadableFile if the format is unknown, or the file is damaged or past a limit
   */
  public static Summary read(InputStream file, Consumer<Reply> replies) throws IOException {
    InputStream in = new BufferedInputStream(new Bounded(file));
    String start = peek(in);
    int padding = start.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0;
    do {
      in.skipNBytes(padding);
      start = peek(in);
      padding = start.length() - start.stripLeading().length();
    } while (padding > 0);
    for (ReplyFormat format : READERS) {
      if (format.recognises(start)) {
        return format.read(in, new Tally(replies));
      }
    }
    throw new UnreadableFile(whyUnknown(start));
  }

  private static String whyUnknown(String start) {
    if (start.isEmpty()) {
      return "The file is empty.";
    }
    if (start.startsWith("-----BEGIN PGP")) {
      return "The file is a PGP message. Decrypt it first.";
    }
    if (start.startsWith("\u00ff\u00fe") || start.startsWith("\u00fe\u00ff")) {
      return "The file is UTF-16, so it was saved again after the bank wrote it. Use the original.";
    }
    return "The file does not start like NACHA, CPA 005, ABA, CNAB 240, BAI2 or ISO 20022 XML. If it is compressed or encrypted, unpack it first.";
  }

  private static String peek(InputStream in) throws IOException {
    in.mark(START);
    String start = new String(in.readNBytes(START), StandardCharsets.ISO_8859_1);
    in.reset();
    return start;
  }

  private static final class Bounded extends FilterInputStream {
    private long count;

    Bounded(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] bytes, int from, int length) throws IOException {
      int read = super.read(bytes, from, length);
      count += Math.max(0, read);
      if (count > MAX_BYTES) {
        throw new UnreadableFile("The file is larger than 4 GiB, which is the limit.");
      }
      return read;
    }

    @Override
    public void close() {}
  }
}
