package dev.baton.activities.export;

/** Spanner no longer has the versions of the run's instant. */
final class PastRetention extends RuntimeException {}
