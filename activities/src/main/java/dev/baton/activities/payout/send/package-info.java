/**
 * The {@code send} kind, and what people decide about files. A payment file is shown to the bank
 * only under a recorded intent, and never again while that intent's outcome is unknown.
 */
@NullMarked
package dev.baton.activities.payout.send;

import org.jspecify.annotations.NullMarked;
