package dev.baton.ledger.money;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import java.time.Instant;
import java.util.Map;

/**
 * An entry of a partner's journal. Replaying the entries in order brings a restored ledger up to
 * date. They are kept in the bucket for good, so a name here is never changed.
 */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "fact")
@JsonSubTypes({
  @JsonSubTypes.Type(value = Fact.Built.class, name = "built"),
  @JsonSubTypes.Type(value = Fact.Intended.class, name = "intended"),
  @JsonSubTypes.Type(value = Fact.Delivered.class, name = "delivered"),
  @JsonSubTypes.Type(value = Fact.NotDelivered.class, name = "notDelivered"),
  @JsonSubTypes.Type(value = Fact.Voided.class, name = "voided"),
  @JsonSubTypes.Type(value = Fact.Received.class, name = "received"),
  @JsonSubTypes.Type(value = Fact.Settled.class, name = "settled")
})
public sealed interface Fact {
  /** The {@code objects} in the file's folder are its bytes and its {@link Manifests manifest}. */
  record Built(PaymentFile file, Map<String, StoredObject> objects) implements Fact {}

  /**
   * An attempt is about to show the file to the bank.
   *
   * @param tag is in its temporary name
   * @param deadline when it cuts its connection, if it still runs
   */
  record Intended(String file, int intent, String tag, Instant at, Instant deadline)
      implements Fact {}

  /** The bank has the file. {@code why} says how that is known. */
  record Delivered(String file, String why, Instant at) implements Fact {}

  /** The last intent came to nothing, and can no longer finish. */
  record NotDelivered(String file, String why, Instant at) implements Fact {}

  record Voided(String file, String why, Instant at) implements Fact {}

  /** A file from the bank, stored as it came at {@code object} in the bucket. */
  record Received(String name, String sha256, String object, Instant at) implements Fact {}

  /** A person's word on a payout, or on a whole file, that the bank's replies left in doubt. */
  record Settled(String referenceOrFile, boolean paid, String why, Instant at) implements Fact {}
}
