package dev.baton.starter.cli;

import com.google.common.base.Throwables;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.LedgerSettings;
import dev.baton.workflows.Refusal;
import io.grpc.StatusRuntimeException;
import io.temporal.client.WorkflowClient;
import io.temporal.envconfig.ClientConfigProfile;
import io.temporal.envconfig.LoadClientConfigProfileOptions;
import io.temporal.serviceclient.RpcRetryOptions;
import io.temporal.serviceclient.WorkflowServiceStubs;
import io.temporal.serviceclient.WorkflowServiceStubsOptions;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Temporal and the ledger, found through the environment, and opened when first used. */
public final class Connections implements AutoCloseable {
  private final Map<String, String> environment;
  private final Clock clock;
  private @Nullable WorkflowClient temporal;
  private @Nullable WorkflowServiceStubs owned;

  public Connections(Map<String, String> environment) {
    this(environment, null, Clock.systemUTC());
  }

  /** With a client that the caller has, such as that of a time-skipping server. */
  public Connections(
      Map<String, String> environment, @Nullable WorkflowClient temporal, Clock clock) {
    this.environment = environment;
    this.temporal = temporal;
    this.clock = clock;
  }

  Map<String, String> environment() {
    return environment;
  }

  Clock clock() {
    return clock;
  }

  Ledger ledger() {
    return new Ledger(LedgerSettings.from(environment).dataSource(), clock);
  }

  WorkflowClient temporal() {
    if (temporal == null) {
      ClientConfigProfile profile = profile();
      owned =
          WorkflowServiceStubs.newServiceStubs(
              WorkflowServiceStubsOptions.newBuilder(profile.toWorkflowServiceStubsOptions())
                  // A person is waiting, and a mistyped address should not take a minute to show.
                  .setRpcRetryOptions(
                      RpcRetryOptions.newBuilder()
                          .setExpiration(Duration.ofSeconds(5))
                          .validateBuildWithDefaults())
                  .build());
      temporal = WorkflowClient.newInstance(owned, profile.toWorkflowClientOptions());
    }
    return temporal;
  }

  /** What to tell a person, if the failure is one of Temporal or the ledger. */
  Optional<String> explain(Throwable failure) {
    for (Throwable cause : Throwables.getCausalChain(failure)) {
      if (cause instanceof SQLException sql) {
        return Optional.of(
            "42P01".equals(sql.getSQLState())
                ? "The database at BATON_LEDGER_URL holds no ledger. A worker creates it when it starts."
                : "The ledger at BATON_LEDGER_URL failed: " + sql.getMessage());
      }
      if (cause instanceof StatusRuntimeException rpc) {
        return Optional.of(
            "Temporal at %s failed: %s. Check TEMPORAL_ADDRESS and TEMPORAL_NAMESPACE."
                .formatted(
                    temporal().getWorkflowServiceStubs().getOptions().getTarget(),
                    rpc.getMessage()));
      }
    }
    return Optional.empty();
  }

  private ClientConfigProfile profile() {
    try {
      return ClientConfigProfile.load(
          LoadClientConfigProfileOptions.newBuilder().setEnvOverrides(environment).build());
    } catch (IOException | IllegalArgumentException e) {
      throw new Refusal("Temporal's client settings cannot be read: " + e.getMessage());
    }
  }

  @Override
  public void close() {
    if (owned != null) {
      owned.shutdownNow();
    }
  }
}
