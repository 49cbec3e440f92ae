/**
 * The {@code receive} kind: it fetches a bank's replies and a partner's reports, applies the
 * replies, and acts on the bank's silence.
 */
@NullMarked
package dev.baton.activities.payout.receive;

import org.jspecify.annotations.NullMarked;
