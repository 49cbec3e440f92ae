package dev.baton.bankfiles.payment;

import dev.baton.bankfiles.payee.Payee;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One format of payment file, set up for one originator. Callers use {@link PaymentWriter}, which
 * documents these methods and has checked the header and each payout against {@link #limits}.
 */
public interface PaymentFormat {
  Limits limits();

  /** The default ending of file names, without the dot. */
  String extension();

  Payee payee(Map<String, ? extends @Nullable String> row);

  String fileId(FileHeader file);

  default String trace(long trace) {
    return "";
  }

  /**
   * Writes the trailer only once the payouts are exhausted, since that is when totals are checked.
   */
  void write(FileHeader file, Iterator<Payout> payouts, OutputStream out) throws IOException;
}
