package dev.baton.activities.export;

import com.google.cloud.spanner.ProtobufResultSet;
import com.google.cloud.spanner.ResultSet;
import com.google.cloud.spanner.SpannerException;
import dev.baton.activities.export.Progress.Staged;
import dev.baton.activities.job.JobFailure;
import dev.baton.definitions.spec.ExportSpec;
import dev.baton.ledger.Claim;
import java.io.IOException;

/** Streams a piece from Spanner into a file in the bucket. */
record PieceReader(Sources sources, Staging staging) {

  Staged read(Piece piece, ExportSpec spec, Claim claim) throws IOException {
    String table = piece.of().table();
    String name = staging.newName(claim) + ".avro";
    AvroFile file = null;
    long count = 0;
    for (var stream : piece.streams(sources.client(spec.database()), spec)) {
      try (ResultSet rows = stream.get()) {
        boolean more = rows.next();
        // The first piece always has a file, which gives an empty table its columns.
        if (file == null && (more || piece.index() == 0)) {
          file = new AvroFile(table, rows.getMetadata().getRowType(), staging.create(name));
        }
        for (; more && file != null; more = rows.next()) {
          file.append((ProtobufResultSet) rows);
          count++;
        }
      } catch (SpannerException e) {
        throw SpannerErrors.whileReading(table, e);
      }
    }
    if (file == null) {
      return new Staged(null, 0);
    }
    file.finish();
    return new Staged(name, count);
  }

  /** Whether Spanner still takes the piece's token. Any other error is left for its shard. */
  boolean isAlive(Piece piece, ExportSpec spec) {
    try (ResultSet rows = piece.streams(sources.client(spec.database()), spec).get(0).get()) {
      rows.next();
      return true;
    } catch (SpannerException e) {
      return SpannerErrors.whileReading(piece.of().table(), e).next()
          != JobFailure.Next.SPLIT_AGAIN;
    }
  }
}
