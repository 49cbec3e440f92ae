package dev.baton.sandbox.spanner;

import com.google.protobuf.Timestamp;
import com.google.spanner.admin.database.v1.Database;
import com.google.spanner.admin.database.v1.DatabaseAdminGrpc;
import com.google.spanner.admin.database.v1.GetDatabaseRequest;
import com.google.spanner.admin.instance.v1.InstanceAdminGrpc;
import com.google.spanner.admin.instance.v1.ListInstanceConfigsRequest;
import com.google.spanner.admin.instance.v1.ListInstanceConfigsResponse;
import io.grpc.Status;
import io.grpc.stub.StreamObserver;
import java.time.Instant;
import java.util.function.Function;

/** Describes a database: its dialect, and how far back it can be read. */
final class AdminCalls extends DatabaseAdminGrpc.DatabaseAdminImplBase {
  private final Function<String, SpannerDatabase> databases;

  AdminCalls(Function<String, SpannerDatabase> databases) {
    this.databases = databases;
  }

  @Override
  public void getDatabase(GetDatabaseRequest request, StreamObserver<Database> call) {
    DataCalls.answer(call, () -> describe(request.getName()));
  }

  private Database describe(String path) {
    SpannerDatabase database = databases.apply(path);
    Status fault = database.adminFault;
    if (fault != null) {
      throw fault.asRuntimeException();
    }
    long seconds = database.retention.toSeconds();
    return Database.newBuilder()
        .setName(path)
        .setState(Database.State.READY)
        .setDatabaseDialect(database.dialect.toProto())
        .setVersionRetentionPeriod(seconds % 3600 == 0 ? seconds / 3600 + "h" : seconds + "s")
        .setEarliestVersionTime(timestamp(database.earliest()))
        .build();
  }

  static Timestamp timestamp(Instant at) {
    return Timestamp.newBuilder().setSeconds(at.getEpochSecond()).setNanos(at.getNano()).build();
  }

  /** The call with which the client checks that an emulator is there. */
  static final class Greeting extends InstanceAdminGrpc.InstanceAdminImplBase {
    @Override
    public void listInstanceConfigs(
        ListInstanceConfigsRequest request, StreamObserver<ListInstanceConfigsResponse> call) {
      DataCalls.answer(call, ListInstanceConfigsResponse::getDefaultInstance);
    }
  }
}
