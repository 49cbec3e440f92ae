package dev.baton.sandbox.schedule;

import dev.baton.ledger.RunRecord;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.alert.Raised;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import dev.baton.sandbox.http.ServiceStandIn;
import dev.baton.starter.Started;
import dev.baton.workflows.RunId;
import io.temporal.api.enums.v1.IndexedValueType;
import io.temporal.api.operatorservice.v1.AddSearchAttributesRequest;
import io.temporal.api.operatorservice.v1.OperatorServiceGrpc;
import io.temporal.client.WorkflowOptions;
import io.temporal.common.SearchAttributeKey;
import io.temporal.common.SearchAttributes;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;

/** On the time-skipping server, from Monday 2027-01-04. A job calls /PIPELINE/BUSINESS_DATE. */
@ExtendWith(SandboxExtension.class)
@Timeout(120)
abstract class ClockCase {
  private static final SearchAttributeKey<OffsetDateTime> NOMINAL =
      SearchAttributeKey.forOffsetDateTime("TemporalScheduledStartTime");

  final ServiceStandIn service = ServiceStandIn.start();
  Sandbox sandbox;

  @BeforeEach
  final void open(Sandbox sandbox) {
    this.sandbox = sandbox;
    var unused =
        OperatorServiceGrpc.newBlockingStub(
                sandbox.temporal().getWorkflowServiceStubs().getRawChannel())
            .addSearchAttributes(
                AddSearchAttributesRequest.newBuilder()
                    .putSearchAttributes(
                        NOMINAL.getName(), IndexedValueType.INDEXED_VALUE_TYPE_DATETIME)
                    .build());
  }

  @AfterEach
  final void closeService() {
    service.close();
  }

  static String yaml(String name, String zone, String cron, String more, ServiceStandIn service) {
    return """
        name: %s
        zone: %s
        schedule: '%s'
        %s
        jobs:
          call: { http: { method: POST, url: '%s/%s/{{ business_date }}' } }
        """
        .formatted(name, zone, cron, more, service.url(), name);
  }

  final void pipeline(String name, String zone, String cron, String more) {
    sandbox.file(name + ".yaml", yaml(name, zone, cron, more, service));
  }

  final void passTo(Instant time) {
    Duration wait = Duration.between(sandbox.clock().instant(), time);
    if (wait.toMillis() > 0) {
      sandbox.pass(wait);
    }
  }

  /** Starts it as a Schedule does, at the nominal time if that is still to come. */
  final Started fire(String pipeline, Instant nominal) {
    passTo(nominal);
    var options =
        WorkflowOptions.newBuilder()
            .setWorkflowId("start/" + pipeline + "-" + nominal)
            .setTypedSearchAttributes(
                SearchAttributes.newBuilder()
                    .set(NOMINAL, nominal.atOffset(ZoneOffset.UTC))
                    .build());
    return sandbox.starter().start(options, Map.of("pipeline", pipeline));
  }

  /** The business dates for which its job called, in order. */
  final List<String> called(String pipeline) {
    String prefix = "/" + pipeline + "/";
    return service.calls().stream()
        .map(ServiceStandIn.Call::path)
        .filter(path -> path.startsWith(prefix))
        .map(path -> path.substring(prefix.length()))
        .toList();
  }

  final RunRecord.State state(String run) {
    return sandbox.ledger().runs().find(RunId.parse(run)).orElseThrow().state();
  }

  final List<Alert> alerts(Event event) {
    return sandbox.ledger().outbox().all().stream()
        .map(Raised::alert)
        .filter(alert -> alert.event() == event)
        .toList();
  }
}
