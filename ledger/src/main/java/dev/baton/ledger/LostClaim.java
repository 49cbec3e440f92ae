package dev.baton.ledger;

/** An attempt wrote to the ledger after its job was taken from it. Nothing was written. */
public final class LostClaim extends RuntimeException {
  public LostClaim(Claim claim) {
    super("Attempt " + claim.token() + " of " + claim.job() + " no longer holds the job.");
  }
}
