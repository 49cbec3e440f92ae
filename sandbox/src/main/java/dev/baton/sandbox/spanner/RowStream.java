package dev.baton.sandbox.spanner;

import com.google.protobuf.ByteString;
import com.google.protobuf.Value;
import com.google.spanner.v1.PartialResultSet;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import java.util.List;
import java.util.concurrent.Semaphore;

/**
 * Sends rows as Spanner does: in chunks that may end inside a value, no faster than they are read.
 */
final class RowStream {
  private static final int CHUNK = 256 * 1024;

  private final ServerCallStreamObserver<PartialResultSet> call;
  private final Semaphore changed = new Semaphore(0);
  private final PartialResultSet.Builder chunk = PartialResultSet.newBuilder();

  /** Must be made on the call's own thread, and used on another. */
  RowStream(ServerCallStreamObserver<PartialResultSet> call) {
    this.call = call;
    call.setOnReadyHandler(changed::release);
    call.setOnCancelHandler(changed::release);
  }

  void send(List<Column> columns, List<Value[]> rows, ByteString resumeToken) {
    var rowType = chunk.getMetadataBuilder().getRowTypeBuilder();
    columns.forEach(c -> rowType.addFieldsBuilder().setName(c.name()).setType(c.type()));
    int next = resumeToken.isEmpty() ? 0 : Integer.parseInt(resumeToken.toStringUtf8());
    long size = 0;
    while (next < rows.size()) {
      for (Value value : rows.get(next++)) {
        size += value.getSerializedSize();
        add(value);
      }
      if (size >= CHUNK) {
        chunk.setResumeToken(ByteString.copyFromUtf8(Integer.toString(next)));
        flush();
        size = 0;
      }
    }
    flush();
    call.onCompleted();
  }

  private void add(Value value) {
    String text = value.getStringValue();
    int start = 0;
    while (text.length() - start > CHUNK) {
      int end = start + CHUNK - (Character.isLowSurrogate(text.charAt(start + CHUNK)) ? 1 : 0);
      chunk.addValues(ColumnType.string(text.substring(start, end))).setChunkedValue(true);
      flush();
      start = end;
    }
    chunk.addValues(start == 0 ? value : ColumnType.string(text.substring(start)));
  }

  private void flush() {
    while (!call.isReady()) {
      if (call.isCancelled()) {
        throw Status.CANCELLED.asRuntimeException();
      }
      changed.acquireUninterruptibly();
    }
    // The client takes a message with nothing in it for the end of the stream.
    if (chunk.hasMetadata() || chunk.getValuesCount() > 0) {
      call.onNext(chunk.build());
    }
    chunk.clear();
  }
}
