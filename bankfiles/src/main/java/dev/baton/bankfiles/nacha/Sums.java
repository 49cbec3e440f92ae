package dev.baton.bankfiles.nacha;

/** What a batch or file control record states. */
final class Sums {
  private static final long HASH_MODULUS = 10_000_000_000L;

  long records;
  long hash;
  long debits;
  long credits;

  void entry(long bank, boolean debit, long amount) {
    records++;
    hash = (hash + bank) % HASH_MODULUS;
    debits += debit ? amount : 0;
    credits += debit ? 0 : amount;
  }

  void add(Sums batch) {
    records += batch.records;
    hash = (hash + batch.hash) % HASH_MODULUS;
    debits += batch.debits;
    credits += batch.credits;
  }
}
