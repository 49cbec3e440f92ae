package dev.baton.bankfiles.reply;

import dev.baton.bankfiles.payment.Money;
import java.util.List;

/**
 * What a whole file held.
 *
 * @param kind such as {@code nacha} or {@code pain.002}
 * @param format the kind with its version or direction, such as {@code pain.002.001.03}
 * @param paymentFile whether it is a file for a bank rather than from one
 * @param totals credits plus debits, unsigned, for each currency; empty if no amount is stated
 * @param codes each code with its count, such as {@code R01,R03x2}; {@code -} for none
 * @param complete false if a header or trailer is missing, as in a file still being written
 * @param faults each way in which the file disagrees with itself, up to 20. Apply no reply of a
 *     file with faults unless a person says so
 */
public record Summary(
    String kind,
    String format,
    boolean paymentFile,
    long entries,
    List<Money> totals,
    String codes,
    boolean complete,
    List<String> faults) {}
