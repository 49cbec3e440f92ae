package dev.baton.starter.schedule;

import com.google.protobuf.ByteString;
import dev.baton.definitions.spec.Form;
import dev.baton.definitions.spec.Names;
import dev.baton.ledger.Signature;
import dev.baton.workflows.Refusal;
import io.grpc.Status;
import io.grpc.StatusRuntimeException;
import io.temporal.api.common.v1.Memo;
import io.temporal.api.schedule.v1.Schedule;
import io.temporal.api.schedule.v1.SchedulePatch;
import io.temporal.api.workflowservice.v1.CreateScheduleRequest;
import io.temporal.api.workflowservice.v1.DeleteScheduleRequest;
import io.temporal.api.workflowservice.v1.DescribeScheduleRequest;
import io.temporal.api.workflowservice.v1.DescribeScheduleResponse;
import io.temporal.api.workflowservice.v1.ListSchedulesRequest;
import io.temporal.api.workflowservice.v1.ListSchedulesResponse;
import io.temporal.api.workflowservice.v1.PatchScheduleRequest;
import io.temporal.api.workflowservice.v1.UpdateScheduleRequest;
import io.temporal.api.workflowservice.v1.WorkflowServiceGrpc.WorkflowServiceBlockingStub;
import io.temporal.client.WorkflowClient;
import io.temporal.common.converter.DefaultDataConverter;
import io.temporal.internal.retryer.GrpcRetryer;
import io.temporal.serviceclient.RpcRetryOptions;
import io.temporal.serviceclient.WorkflowServiceStubs;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Supplier;

/**
 * The pipelines' Schedules in Temporal. It makes the calls itself, because the SDK's update sends
 * no conflict token, and so could undo a pause made a moment before.
 */
public record Schedules(WorkflowClient temporal) {
  private static final String PREFIX = "baton-";

  /** The key in a Schedule's memo that marks it as Baton's. A memo is set once, at creation. */
  private static final String OWNED = "batonPipeline";

  /** Brief, since a person is waiting or the next sync is near. */
  private static final RpcRetryOptions RETRY =
      RpcRetryOptions.newBuilder().setExpiration(Duration.ofSeconds(5)).validateBuildWithDefaults();

  public static String id(String pipeline) {
    return PREFIX + pipeline;
  }

  /** Baton's own, by name. Temporal's list can lag a few seconds behind a creation. */
  public List<Scheduled> list() {
    return listed().stream().flatMap(name -> find(name).stream()).toList();
  }

  public Scheduled pause(String pipeline, Signature signature) {
    return patch(pipeline, SchedulePatch.newBuilder().setPause("Paused " + signature));
  }

  public Scheduled resume(String pipeline, Signature signature) {
    return patch(pipeline, SchedulePatch.newBuilder().setUnpause("Resumed " + signature));
  }

  /** Empty if there is none, or it is not Baton's. */
  public Optional<Scheduled> find(String pipeline) {
    return describe(pipeline)
        .filter(found -> owned(found.getMemo()))
        .map(found -> Scheduled.of(pipeline, found));
  }

  Set<String> listed() {
    Set<String> pipelines = new TreeSet<>();
    ByteString token = ByteString.EMPTY;
    do {
      var request =
          ListSchedulesRequest.newBuilder().setNamespace(namespace()).setNextPageToken(token);
      ListSchedulesResponse page = call(() -> service().listSchedules(request.build()));
      page.getSchedulesList().stream()
          .filter(entry -> entry.getScheduleId().startsWith(PREFIX) && owned(entry.getMemo()))
          .forEach(entry -> pipelines.add(entry.getScheduleId().substring(PREFIX.length())));
      token = page.getNextPageToken();
    } while (!token.isEmpty());
    return pipelines;
  }

  static boolean owned(Memo memo) {
    return memo.containsFields(OWNED);
  }

  Optional<DescribeScheduleResponse> describe(String pipeline) {
    var request =
        DescribeScheduleRequest.newBuilder().setNamespace(namespace()).setScheduleId(id(pipeline));
    return unlessRaced(() -> service().describeSchedule(request.build()));
  }

  /** Returns false if it exists by now. */
  boolean create(String pipeline, Schedule schedule) {
    var request =
        CreateScheduleRequest.newBuilder()
            .setNamespace(namespace())
            .setScheduleId(id(pipeline))
            .setSchedule(schedule)
            .setMemo(
                Memo.newBuilder()
                    .putFields(
                        OWNED,
                        DefaultDataConverter.STANDARD_INSTANCE.toPayload(pipeline).orElseThrow()))
            .setIdentity(identity())
            .setRequestId(UUID.randomUUID().toString());
    return unlessRaced(() -> service().createSchedule(request.build())).isPresent();
  }

  /** Keeps the pause and the note. Temporal drops it in silence if the Schedule has changed. */
  void update(String pipeline, Schedule schedule, DescribeScheduleResponse was) {
    var request =
        UpdateScheduleRequest.newBuilder()
            .setNamespace(namespace())
            .setScheduleId(id(pipeline))
            .setSchedule(schedule.toBuilder().setState(was.getSchedule().getState()))
            .setConflictToken(was.getConflictToken())
            .setIdentity(identity())
            .setRequestId(UUID.randomUUID().toString());
    var unused = unlessRaced(() -> service().updateSchedule(request.build()));
  }

  /** Returns false if it is gone by now. */
  boolean delete(String pipeline) {
    var request =
        DeleteScheduleRequest.newBuilder()
            .setNamespace(namespace())
            .setScheduleId(id(pipeline))
            .setIdentity(identity());
    return unlessRaced(() -> service().deleteSchedule(request.build())).isPresent();
  }

  private Scheduled patch(String pipeline, SchedulePatch.Builder patch) {
    require(pipeline);
    var request =
        PatchScheduleRequest.newBuilder()
            .setNamespace(namespace())
            .setScheduleId(id(pipeline))
            .setPatch(patch)
            .setIdentity(identity())
            .setRequestId(UUID.randomUUID().toString());
    var unused = call(() -> service().patchSchedule(request.build()));
    return require(pipeline);
  }

  private Scheduled require(String pipeline) {
    return Optional.of(pipeline)
        .filter(Form.NAME::fits)
        .flatMap(this::find)
        .orElseThrow(
            () ->
                new Refusal(
                    "Baton has no schedule for "
                        + Names.quote(pipeline)
                        + ". "
                        + Names.suggest(
                            pipeline,
                            listed(),
                            "`baton schedules list` shows those that it has.")));
  }

  /** Empty if another worker has created or deleted the Schedule first. */
  private <T> Optional<T> unlessRaced(Supplier<T> rpc) {
    try {
      return Optional.of(call(rpc));
    } catch (StatusRuntimeException e) {
      Status.Code code = e.getStatus().getCode();
      if (code == Status.Code.NOT_FOUND || code == Status.Code.ALREADY_EXISTS) {
        return Optional.empty();
      }
      throw e;
    }
  }

  /** Retried as the SDK's own calls are: a Schedule turns away questions that come together. */
  private <T> T call(Supplier<T> rpc) {
    WorkflowServiceStubs stubs = temporal.getWorkflowServiceStubs();
    return new GrpcRetryer(stubs.getServerCapabilities())
        .retryWithResult(rpc::get, new GrpcRetryer.GrpcRetryerOptions(RETRY, null));
  }

  private WorkflowServiceBlockingStub service() {
    return temporal.getWorkflowServiceStubs().blockingStub();
  }

  private String namespace() {
    return temporal.getOptions().getNamespace();
  }

  private String identity() {
    return temporal.getOptions().getIdentity();
  }
}
