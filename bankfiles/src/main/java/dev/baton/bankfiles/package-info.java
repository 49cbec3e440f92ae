/**
 * The banks' file formats: streams in and out, with no clock, disk or network. Start at {@link
 * dev.baton.bankfiles.BankFiles}. No message and no {@code toString} here holds an account number.
 */
@NullMarked
package dev.baton.bankfiles;

import org.jspecify.annotations.NullMarked;
