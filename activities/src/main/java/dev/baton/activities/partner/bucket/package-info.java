/**
 * What Cloud Storage keeps for each partner: files that never change, and a copy of the journal
 * that outlives a restored ledger.
 */
@NullMarked
package dev.baton.activities.partner.bucket;

import org.jspecify.annotations.NullMarked;
