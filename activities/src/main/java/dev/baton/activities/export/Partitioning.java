package dev.baton.activities.export;

import java.io.Serializable;

/**
 * One way of splitting one table. Two partitionings need not share any boundary, so their files are
 * never loaded together.
 *
 * @param digest of the database, the table and the columns read
 * @param snapshot names the transaction that made the partitions
 */
record Partitioning(String table, String digest, String snapshot, int pieces)
    implements Serializable {
  String id() {
    return Digest.of(digest, snapshot);
  }
}
