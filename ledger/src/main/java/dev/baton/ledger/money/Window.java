package dev.baton.ledger.money;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * The stretch of the source that one compile reads.
 *
 * @param since what the queries get as {@code @since}
 * @param from nothing earned before it is taken
 * @param watchedFrom a booked key strictly between this and {@code as_of} must be offered again.
 *     The edges do not count, so that a query may include them or not
 * @param previous the {@code as_of} of the compile before
 * @param rescan the person's request that this window meets
 */
public record Window(
    Instant since,
    Instant from,
    Instant watchedFrom,
    @Nullable Instant previous,
    @Nullable Instant rescan) {}
