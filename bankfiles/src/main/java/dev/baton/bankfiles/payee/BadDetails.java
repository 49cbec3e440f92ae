package dev.baton.bankfiles.payee;

/** Why a payee cannot be paid. The message is fit for an alert: it quotes none of the details. */
public final class BadDetails extends RuntimeException {
  public BadDetails(String reason) {
    super(reason, null, false, false);
  }
}
