package dev.baton.bankfiles.reply;

import dev.baton.bankfiles.payment.Money;
import java.time.LocalDate;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thing that a bank says. Text that the file does not give is empty. The bank's free text is
 * left out, since it can hold account numbers.
 *
 * @param code the bank's own, such as {@code R03} or {@code RJCT AC04}
 * @param fileId as from {@code PaymentWriter.fileId}; a reply about one payout may lack it
 * @param reference the payout's
 * @param trace the payout's, as from {@code PaymentWriter.trace}. Traces wrap
 * @param amount unsigned. If it is not the payout's or the file's, the reply is not a match
 * @param date when the bank says it happened, else the date of its file
 * @param account the other party's, masked
 * @param correction for {@link Meaning#CHANGED}, the right details in the layout of the code. It
 *     can hold a whole account number: never log it
 * @param statement whether it comes from an account statement, which lists other business too
 */
public record Reply(
    Scope scope,
    Meaning meaning,
    String code,
    String fileId,
    String reference,
    String trace,
    @Nullable Money amount,
    @Nullable LocalDate date,
    String account,
    String correction,
    boolean statement) {

  /** What a reply is about. Where replies differ, a payout follows the narrowest. */
  public enum Scope {
    FILE,
    /** Baton's pain.001 files are one batch with the file's id, so match it as a file. */
    BATCH,
    PAYOUT
  }

  /** Whether someone should be told if this matches nothing, which is normal in a statement. */
  public boolean mustMatch() {
    return statement
        ? meaning.freesMoney(true) || meaning == Meaning.DUPLICATE
        : meaning != Meaning.UNRELATED;
  }

  @Override
  public String toString() {
    return Stream.of(scope, meaning, code, fileId, reference, trace, amount, date, account)
        .map(part -> Objects.toString(part, ""))
        .filter(part -> !part.isEmpty())
        .collect(Collectors.joining(" "));
  }
}
