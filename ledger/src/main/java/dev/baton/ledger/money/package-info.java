/**
 * Earnings, payouts, files and replies. They belong to a partner, not to a run, and no {@code redo}
 * undoes them. Amounts are minor units.
 */
@NullMarked
package dev.baton.ledger.money;

import org.jspecify.annotations.NullMarked;
