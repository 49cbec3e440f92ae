/**
 * The ledger in PostgreSQL: what is done or skipped, each job's spec and its generation. Every
 * timestamp comes from the injected clock, never from SQL's {@code now()}.
 */
@NullMarked
package dev.baton.ledger;

import org.jspecify.annotations.NullMarked;
