package dev.baton.bankfiles.reply;

import dev.baton.bankfiles.payee.BankAccount;
import dev.baton.bankfiles.payment.Money;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** A {@link Reply} that a format is still filling in. */
public final class Draft {
  public Reply.Scope scope = Reply.Scope.PAYOUT;
  public Meaning meaning = Meaning.UNRELATED;
  public String code = "";
  public String fileId = "";
  public String reference = "";
  public String trace = "";
  public @Nullable Money amount;
  public @Nullable LocalDate date;

  /** In full: it is masked on the way out. */
  public String account = "";

  public String correction = "";
  public boolean statement;

  Reply toReply() {
    String masked = BankAccount.mask(account);
    // Other originators use the account number as their reference.
    String safeReference = !account.isEmpty() && reference.equals(account) ? masked : reference;
    return new Reply(
        scope,
        meaning,
        code,
        fileId,
        safeReference,
        trace,
        amount,
        date,
        masked,
        correction,
        statement);
  }
}
