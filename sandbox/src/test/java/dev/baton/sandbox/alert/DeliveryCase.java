package dev.baton.sandbox.alert;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.zaxxer.hikari.HikariDataSource;
import dev.baton.activities.alert.AlertSettings;
import dev.baton.activities.alert.Courier;
import dev.baton.activities.alert.Routing;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.alert.Outbox;
import dev.baton.sandbox.Postgres;
import dev.baton.sandbox.SandboxExtension;
import dev.baton.sandbox.http.ServiceStandIn;
import dev.baton.workflows.RunId;
import java.io.UncheckedIOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.slf4j.LoggerFactory;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.MapConfigurationPropertySource;

/** Couriers on a real ledger, with a clock that moves only when it is told to. */
@Timeout(120)
abstract class DeliveryCase {
  static final RunId RUN = RunId.parse("p/2027-01-04T01:00");
  static final String KEY = "0123456789abcdef0123456789abcdef";
  static final String SLACK = "slack.slack=URL/slack";
  static final String HOOK = "hook.webhook=URL/hook";
  static final String PAGER = "pager.pagerduty=" + KEY + " pager.pagerduty-url=URL/pager";

  private static final ObjectMapper JSON = new ObjectMapper();

  private final AtomicReference<Instant> now = new AtomicReference<>(SandboxExtension.NOW);
  private final HikariDataSource pool = new HikariDataSource();
  private final Logger logger = (Logger) LoggerFactory.getLogger("dev.baton");
  private final ListAppender<ILoggingEvent> log = new ListAppender<>();
  final Clock clock = ((InstantSource) now::get).withZone(ZoneOffset.UTC);
  final ServiceStandIn service = ServiceStandIn.start();
  final Outbox outbox = new Ledger(pool, clock).outbox();
  List<Courier> couriers = List.of();

  @BeforeEach
  final void open() {
    pool.setDataSource(Postgres.shared().newLedger().dataSource());
    pool.setMinimumIdle(1);
    log.start();
    logger.addAppender(log);
    logger.setAdditive(false);
    logger.setLevel(Level.INFO);
  }

  @AfterEach
  final void close() {
    logger.detachAppender(log);
    logger.setAdditive(true);
    service.close();
    pool.close();
  }

  /** Settings as {@code name=value}, parted by spaces. Those of channels may drop that prefix. */
  final Routing routing(String... settings) {
    Map<String, String> all = new HashMap<>();
    for (String setting : String.join(" ", settings).split(" +", -1)) {
      String[] pair = setting.replace("URL", service.url()).split("=", 2);
      String prefix = pair[0].matches("(routes|temporal-ui).*") ? "a." : "a.channels.";
      if (pair.length == 2) {
        all.put(prefix + pair[0], pair[1]);
      }
    }
    Binder binder = new Binder(new MapConfigurationPropertySource(all));
    return new Routing(binder.bindOrCreate("a", AlertSettings.class), "batch");
  }

  /** The couriers of one more worker, which {@link #tick} then uses. */
  final List<Courier> worker(String... settings) {
    Routing routing = routing(settings);
    couriers =
        routing.channels().stream().map(name -> routing.courier(name, outbox, clock)).toList();
    return couriers;
  }

  final void tick() {
    couriers.forEach(courier -> courier.tick(clock.instant()));
  }

  /** Ticks that many times, each after the step has passed. */
  final void tick(int times, Duration step) {
    for (int i = 0; i < times; i++) {
      pass(step);
      tick();
    }
  }

  final void pass(Duration time) {
    now.updateAndGet(instant -> instant.plus(time));
  }

  static Alert halt(String job) {
    return Alert.of(Event.HALTED, RUN, job, "It broke.");
  }

  static Alert news(String job) {
    return Alert.of(Event.SKIPPED, RUN, job, "It was skipped.");
  }

  /** One field of each request to the path, by its JSON pointer. */
  final List<String> sent(String path, String pointer) {
    return sent(service, path, pointer);
  }

  static List<String> sent(ServiceStandIn service, String path, String pointer) {
    return service.calls(path).stream()
        .map(call -> json(call.body()).at(pointer).asText())
        .toList();
  }

  final List<String> logged() {
    return log.list.stream().map(ILoggingEvent::getFormattedMessage).toList();
  }

  static JsonNode json(String text) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
