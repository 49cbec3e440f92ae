package dev.baton.ledger.money;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.ledger.Db;
import java.nio.ByteBuffer;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Iterator;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/**
 * Rows into a table, in the binary form of COPY: nothing to escape, and no error quotes a value.
 */
final class Copy {
  private static final byte[] SIGNATURE = {
    'P', 'G', 'C', 'O', 'P', 'Y', '\n', (byte) 0xFF, '\r', '\n', 0
  };
  private static final long EPOCH_SECOND = Instant.parse("2000-01-01T00:00:00Z").getEpochSecond();
  private static final int CHUNK = 1 << 16;

  private ByteBuffer buffer = ByteBuffer.allocate(2 * CHUNK);

  private Copy() {}

  /**
   * Returns the number of rows.
   *
   * @param table its name, and then the columns in brackets, which the writer gives in that order
   */
  static <R> long into(Db db, String table, Iterator<R> rows, BiConsumer<R, Copy> writer) {
    short columns = (short) (table.chars().filter(c -> c == ',').count() + 1);
    return db.onConnection(
        connection -> {
          CopyIn in =
              connection
                  .unwrap(PGConnection.class)
                  .getCopyAPI()
                  .copyIn("COPY " + table + " FROM STDIN (FORMAT binary)");
          try {
            Copy copy = new Copy();
            copy.buffer.put(SIGNATURE).putInt(0).putInt(0);
            while (rows.hasNext()) {
              copy.room(Short.BYTES).putShort(columns);
              writer.accept(rows.next(), copy);
              if (copy.buffer.position() >= CHUNK) {
                copy.flush(in);
              }
            }
            copy.room(Short.BYTES).putShort((short) -1);
            copy.flush(in);
            return in.endCopy();
          } finally {
            // The connection takes no other statement, not even a rollback, until the copy ends.
            if (in.isActive()) {
              in.cancelCopy();
            }
          }
        });
  }

  void text(@Nullable String value) {
    if (value == null) {
      room(Integer.BYTES).putInt(-1);
    } else {
      byte[] bytes = value.getBytes(UTF_8);
      room(Integer.BYTES + bytes.length).putInt(bytes.length).put(bytes);
    }
  }

  void bigint(long value) {
    room(Integer.BYTES + Long.BYTES).putInt(Long.BYTES).putLong(value);
  }

  void bool(boolean value) {
    room(Integer.BYTES + 1).putInt(1).put((byte) (value ? 1 : 0));
  }

  void time(Instant value) {
    bigint((value.getEpochSecond() - EPOCH_SECOND) * 1_000_000 + value.getNano() / 1_000);
  }

  private ByteBuffer room(int bytes) {
    if (buffer.remaining() < bytes) {
      buffer = ByteBuffer.allocate(buffer.capacity() + bytes).put(buffer.flip());
    }
    return buffer;
  }

  private void flush(CopyIn in) throws SQLException {
    in.writeToCopy(buffer.array(), 0, buffer.position());
    buffer.clear();
  }
}
