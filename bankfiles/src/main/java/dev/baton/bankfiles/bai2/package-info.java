/**
 * BAI2 account statements, in which payouts and their returns stand among the account's other
 * business.
 */
@NullMarked
package dev.baton.bankfiles.bai2;

import org.jspecify.annotations.NullMarked;
