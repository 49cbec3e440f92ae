package dev.baton.sandbox.simulation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.AppenderBase;
import com.google.common.collect.Lists;
import com.google.common.io.Resources;
import dev.baton.sandbox.Sandbox;
import io.temporal.api.workflowservice.v1.ListClosedWorkflowExecutionsRequest;
import java.io.IOException;
import java.net.URI;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.slf4j.LoggerFactory;

/** Looks for payees' names and account numbers wherever G15 forbids them. */
final class Leaks implements AutoCloseable {
  static final long FIRST_ACCOUNT = 987_600_000;
  static final String SURNAME = "Quillfeather";

  /** Where it looks. */
  enum Place {
    HISTORIES,
    LOGS,
    ALERTS,
    METRICS,
    CLI
  }

  /** Payees' accounts, their name, and the originator's own accounts. */
  private static final Pattern SECRET =
      Pattern.compile(
          "(?=(9876\\d{5}))|(?i:"
              + SURNAME
              + ")|(?<![1-9a-f])5550001(?![0-9a-f]{3})|370400440532013000");

  private final Sandbox sandbox;
  private final Set<String> accounts = new HashSet<>();
  private final Map<Place, String> found = new EnumMap<>(Place.class);
  private final Map<Place, Long> scanned = new EnumMap<>(Place.class);
  private final Logger root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
  private final List<Appender<ILoggingEvent>> console;
  private final Appender<ILoggingEvent> reader =
      new AppenderBase<>() {
        @Override
        protected void append(ILoggingEvent event) {
          scan(
              Place.LOGS,
              event.getFormattedMessage()
                  + event.getMDCPropertyMap()
                  + event.getKeyValuePairs()
                  + ThrowableProxyUtil.asString(event.getThrowableProxy()));
        }
      };

  /** Takes over the log of a worker that has started, at more detail than production's. */
  Leaks(Sandbox sandbox, List<Lane> lanes) {
    this.sandbox = sandbox;
    lanes.forEach(
        lane -> lane.market().details.forEach(it -> accounts.add(String.valueOf(it.number()))));
    console = Lists.newArrayList(root.iteratorForAppenders());
    console.forEach(root::detachAppender);
    reader.start();
    root.addAppender(reader);
    levels(Level.INFO, Level.TRACE);
  }

  synchronized void scan(Place place, String text) {
    scanned.merge(place, (long) text.length(), Long::sum);
    SECRET
        .matcher(text)
        .results()
        .filter(match -> match.group(1) == null || accounts.contains(match.group(1)))
        .forEach(
            match ->
                found.putIfAbsent(
                    place,
                    text.substring(
                        Math.max(0, match.start() - 200),
                        Math.min(text.length(), match.start() + 40))));
  }

  /** Call it before a restore too, which loses some. */
  void scanAlerts() {
    sandbox.ledger().outbox().all().forEach(alert -> scan(Place.ALERTS, alert.toString()));
  }

  /** Scans what is kept, and returns the text around the first find in each place. */
  Map<Place, String> finish() throws IOException {
    scanAlerts();
    var metrics = URI.create(sandbox.managementUrl() + "/metrics").toURL();
    scan(Place.METRICS, Resources.toString(metrics, UTF_8));
    var temporal = sandbox.temporal();
    var closed =
        ListClosedWorkflowExecutionsRequest.newBuilder()
            .setNamespace(temporal.getOptions().getNamespace())
            .build();
    for (var workflow :
        temporal
            .getWorkflowServiceStubs()
            .blockingStub()
            .listClosedWorkflowExecutions(closed)
            .getExecutionsList()) {
      var id = workflow.getExecution();
      var history = temporal.fetchHistory(id.getWorkflowId(), id.getRunId()).getHistory();
      scan(Place.HISTORIES, new String(history.toByteArray(), ISO_8859_1));
    }
    return found();
  }

  private synchronized Map<Place, String> found() {
    return Map.copyOf(found);
  }

  /** In characters. */
  synchronized Map<Place, Long> scanned() {
    return new EnumMap<>(scanned);
  }

  private void levels(Level all, Level baton) {
    root.setLevel(all);
    ((Logger) LoggerFactory.getLogger("dev.baton")).setLevel(baton);
  }

  @Override
  public void close() {
    levels(Level.ERROR, Level.OFF);
    root.detachAppender(reader);
    console.forEach(root::addAppender);
  }
}
