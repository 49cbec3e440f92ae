package dev.baton.ledger.money;

import dev.baton.definitions.slot.Run;
import java.time.Instant;

/**
 * What one compile works by.
 *
 * @param minimum the smallest payout
 * @param maximum the largest payout that the partner's format can carry
 */
public record Terms(
    String partner,
    Run run,
    String currency,
    Instant payFrom,
    long minimum,
    long maximum,
    boolean shadow) {}
