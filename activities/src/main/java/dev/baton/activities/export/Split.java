package dev.baton.activities.export;

import java.util.List;

/**
 * What an attempt sets out to do.
 *
 * @param selection the digest of the data that its spec asks for
 * @param reading its spec's priority and Data Boost, which are sealed into each partition
 * @param folder holds one object of pieces for each shard
 * @param tables empty if the kept export stands in for them
 */
record Split(
    int attempt,
    String selection,
    String reading,
    String folder,
    int shards,
    List<Partitioning> tables) {}
