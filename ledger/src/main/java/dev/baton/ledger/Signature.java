package dev.baton.ledger;

import dev.baton.workflows.Refusal;

/** Who steps in, and why. */
public record Signature(String person, String reason) {
  public Signature {
    if (person.isBlank() || reason.isBlank()) {
      throw new Refusal("Give a name and a reason. They are recorded for whoever is on call next.");
    }
  }

  @Override
  public String toString() {
    return "by " + person + ": " + reason;
  }
}
