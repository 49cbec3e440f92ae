package dev.baton.ledger.money;

/** The size and hash of an object in the bucket, as it was written. */
public record StoredObject(long bytes, String sha256) {}
