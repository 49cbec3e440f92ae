/**
 * The {@code compile} kind: earnings and payees from BigQuery, checked, booked and netted into
 * payouts. Also the sweep for what the window missed, and the reminder of held money.
 */
@NullMarked
package dev.baton.activities.payout.compile;

import org.jspecify.annotations.NullMarked;
