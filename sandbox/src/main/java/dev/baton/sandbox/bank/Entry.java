package dev.baton.sandbox.bank;

import java.util.List;

/**
 * One credit, as the bank read it.
 *
 * @param trace empty except in NACHA
 * @param bank the routing number, institution and transit, BSB, bank and branch, or BIC if given
 * @param account in Brazil without leading zeros, and with a dash before its check digit
 */
public record Entry(
    String reference, String trace, String bank, String account, String name, long amountMinor) {
  static long total(List<Entry> entries) {
    return entries.stream().mapToLong(Entry::amountMinor).sum();
  }
}
