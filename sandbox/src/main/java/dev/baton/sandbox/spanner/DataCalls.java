package dev.baton.sandbox.spanner;

import com.google.common.base.Splitter;
import com.google.protobuf.ByteString;
import com.google.protobuf.Timestamp;
import com.google.spanner.v1.BeginTransactionRequest;
import com.google.spanner.v1.CreateSessionRequest;
import com.google.spanner.v1.ExecuteSqlRequest;
import com.google.spanner.v1.PartialResultSet;
import com.google.spanner.v1.PartitionQueryRequest;
import com.google.spanner.v1.PartitionResponse;
import com.google.spanner.v1.Session;
import com.google.spanner.v1.SpannerGrpc;
import com.google.spanner.v1.Transaction;
import com.google.spanner.v1.TransactionSelector;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.function.Supplier;

/** Read-only transactions and partitioned queries. Ids and tokens carry all their own state. */
final class DataCalls extends SpannerGrpc.SpannerImplBase {
  private final Function<String, SpannerDatabase> databases;
  private final Executor threads;
  private final AtomicInteger serial = new AtomicInteger();

  DataCalls(Function<String, SpannerDatabase> databases, Executor threads) {
    this.databases = databases;
    this.threads = threads;
  }

  @Override
  public void createSession(CreateSessionRequest request, StreamObserver<Session> call) {
    answer(
        call,
        () -> {
          String name = request.getDatabase() + "/sessions/" + serial.incrementAndGet();
          database(name);
          return request.getSession().toBuilder().setName(name).build();
        });
  }

  @Override
  public void beginTransaction(BeginTransactionRequest request, StreamObserver<Transaction> call) {
    answer(call, () -> begin(request));
  }

  @Override
  public void partitionQuery(
      PartitionQueryRequest request, StreamObserver<PartitionResponse> call) {
    answer(call, () -> partition(request));
  }

  @Override
  public void executeStreamingSql(
      ExecuteSqlRequest request, StreamObserver<PartialResultSet> call) {
    var stream = new RowStream((ServerCallStreamObserver<PartialResultSet>) call);
    threads.execute(() -> guard(call, () -> execute(request, stream)));
  }

  private Transaction begin(BeginTransactionRequest request) {
    var database = database(request.getSession());
    var options = request.getOptions().getReadOnly();
    Timestamp time = options.getReadTimestamp();
    Instant at =
        options.hasReadTimestamp()
            ? Instant.ofEpochSecond(time.getSeconds(), time.getNanos())
            : database.now();
    database.requireReadable(at);
    String id = "%s %d %d".formatted(at, database.era.get(), serial.incrementAndGet());
    return Transaction.newBuilder()
        .setId(ByteString.copyFromUtf8(id))
        .setReadTimestamp(AdminCalls.timestamp(at))
        .build();
  }

  private PartitionResponse partition(PartitionQueryRequest request) {
    var database = database(request.getSession());
    Instant at = readTime(database, request.getTransaction());
    int count = Select.parse(database, request.getSql(), at).table().partitionCount();
    int owner = owner(request.getSession(), request.getTransaction(), request.getSql());
    int partitioning = serial.incrementAndGet();
    var tokens = new ArrayList<String>();
    for (int index = 0; index <= count && count > 0; index++) {
      tokens.add("%d %d %d %d".formatted(owner, partitioning, index, count));
    }
    Collections.shuffle(tokens, new Random(mix(partitioning)));
    var response = PartitionResponse.newBuilder();
    tokens.forEach(
        t -> response.addPartitionsBuilder().setPartitionToken(ByteString.copyFromUtf8(t)));
    return response.build();
  }

  private void execute(ExecuteSqlRequest request, RowStream stream) {
    var database = database(request.getSession());
    Instant at = readTime(database, request.getTransaction());
    String token = request.getPartitionToken().toStringUtf8();
    var priority = request.getRequestOptions().getPriority();
    boolean boost = request.getDataBoostEnabled();
    if (token.isEmpty() && boost) {
      throw Select.invalid("Data Boost is only valid for partitioned queries.");
    }
    if (InformationSchema.answers(request.getSql())) {
      database.received(new Read(Read.SCHEMA, List.of(), token, at, priority, false));
      var rows = InformationSchema.rows(database, at);
      stream.send(InformationSchema.COLUMNS, rows, request.getResumeToken());
      return;
    }
    IntPredicate share = token.isEmpty() ? row -> true : share(token, request);
    var select = Select.parse(database, request.getSql(), at);
    var names = select.columns().stream().map(Column::name).toList();
    database.received(new Read(select.table().name(), names, token, at, priority, boost));
    // A fault may have moved the clock or killed the token.
    readTime(database, request.getTransaction());
    var rows = select.table().rowsAt(at, select.columns(), share);
    stream.send(select.columns(), rows, request.getResumeToken());
  }

  /** Each partitioning has its own boundaries, so a mix of two loses and repeats rows. */
  private static IntPredicate share(String token, ExecuteSqlRequest request) {
    int[] parts = Splitter.on(' ').splitToStream(token).mapToInt(Integer::parseInt).toArray();
    if (parts[0] != owner(request.getSession(), request.getTransaction(), request.getSql())) {
      throw Select.invalid("Partition token was created for a different transaction or query.");
    }
    return row -> Math.floorMod(mix(mix(parts[1]) + row), parts[3]) == parts[2];
  }

  private static long mix(long value) {
    return new SplittableRandom(value).nextLong();
  }

  private static int owner(String session, TransactionSelector transaction, String sql) {
    return List.of(session, transaction.getId().toStringUtf8(), sql).hashCode();
  }

  private static Instant readTime(SpannerDatabase database, TransactionSelector transaction) {
    if (!transaction.hasId()) {
      throw Select.invalid("The Spanner stand-in serves only transactions that were begun.");
    }
    List<String> parts = Splitter.on(' ').splitToList(transaction.getId().toStringUtf8());
    if (Integer.parseInt(parts.get(1)) != database.era.get()) {
      throw Status.NOT_FOUND.withDescription("Transaction not found").asRuntimeException();
    }
    Instant at = Instant.parse(parts.get(0));
    database.requireReadable(at);
    return at;
  }

  private SpannerDatabase database(String session) {
    return databases.apply(session.replaceFirst("/sessions/.*", ""));
  }

  static <T> void answer(StreamObserver<T> call, Supplier<T> response) {
    guard(
        call,
        () -> {
          call.onNext(response.get());
          call.onCompleted();
        });
  }

  private static void guard(StreamObserver<?> call, Runnable work) {
    try {
      work.run();
    } catch (RuntimeException e) {
      call.onError(e);
    }
  }
}
