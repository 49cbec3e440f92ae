/**
 * The {@code file} kind: compiled payouts into the bank's files, and queries into reports. Each is
 * stored once in the bucket, and only then recorded.
 */
@NullMarked
package dev.baton.activities.payout.file;

import org.jspecify.annotations.NullMarked;
