package dev.baton.activities.export;

import com.google.api.gax.grpc.GrpcCallContext;
import com.google.api.gax.rpc.ApiException;
import com.google.cloud.spanner.BatchClient;
import com.google.cloud.spanner.DatabaseId;
import com.google.cloud.spanner.Spanner;
import com.google.cloud.spanner.SpannerExceptionFactory;
import com.google.cloud.spanner.admin.database.v1.DatabaseAdminClient;
import com.google.spanner.admin.database.v1.GetDatabaseRequest;
import dev.baton.activities.job.JobFailure;
import dev.baton.definitions.spec.Names;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The Spanner databases that the settings name. */
final class Sources implements AutoCloseable {
  /** By default the client retries for an hour, and a start would wait that long. */
  private static final GrpcCallContext ONCE =
      GrpcCallContext.createDefault()
          .withRetryableCodes(Set.of())
          .withTimeoutDuration(Duration.ofSeconds(10));

  private final Spanner spanner;
  private final SpannerSettings settings;

  // The client's built-in admin client reaches only its own project.
  private @Nullable DatabaseAdminClient admin;

  Sources(Spanner spanner, SpannerSettings settings) {
    this.spanner = spanner;
    this.settings = settings;
  }

  String path(String name) {
    String path = settings.databases().get(name);
    if (path == null) {
      throw JobFailure.halt(
          "The worker has no setting baton.spanner.databases.%s. %s"
              .formatted(name, Names.suggest(name, settings.databases().keySet(), "Add it.")));
    }
    return path;
  }

  BatchClient client(String name) {
    return spanner.getBatchClient(DatabaseId.of(path(name)));
  }

  Retention retention(String name) {
    var request = GetDatabaseRequest.newBuilder().setName(path(name)).build();
    try {
      return Retention.of(name, admin().getDatabaseCallable().call(request, ONCE));
    } catch (ApiException e) {
      throw SpannerErrors.whilePlanning(name, SpannerExceptionFactory.asSpannerException(e));
    }
  }

  private synchronized DatabaseAdminClient admin() {
    if (admin == null) {
      admin = spanner.createDatabaseAdminClient();
    }
    return admin;
  }

  @Override
  public synchronized void close() {
    if (admin != null) {
      admin.close();
    }
  }
}
