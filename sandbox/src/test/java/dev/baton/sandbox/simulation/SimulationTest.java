package dev.baton.sandbox.simulation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import dev.baton.sandbox.bank.server.Step;
import io.micrometer.core.instrument.MeterRegistry;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.slf4j.LoggerFactory;

/** G9 to G15 together. docs/simulation.md has the properties for a long run. */
@ExtendWith(SandboxExtension.class)
@Timeout(value = 1, unit = TimeUnit.HOURS)
class SimulationTest {
  private static final long SEED = Long.getLong("simulation.seed", 1);
  private static final int DAYS = Integer.getInteger("simulation.days", 15);
  private static final List<Route> ROUTES =
      Stream.of(System.getProperty("simulation.partners", "us,eu,ca,br,au,de").split(",", -1))
          .map(Route::named)
          .toList();

  private static final List<String> ALWAYS =
      List.of(
          "ledger restored",
          "imported",
          "resolved --delivered",
          "resolved --not-delivered",
          "released a batch",
          "released a payee",
          "alert: money held",
          "alert: earnings not booked",
          "alert: booked earnings changed",
          "alert: file refused",
          "alert: file voided",
          "bank: REFUSED",
          "bank: RETURNED",
          "bank: changed accounts",
          "rows: negative",
          "rows: late");

  /** Each needs two mishaps to meet. */
  private static final List<String> IN_A_LONG_RUN =
      List.of("halt left overnight", "voided by the operator", "alert: payouts in doubt");

  @Test
  void whateverGoesWrongEachCentIsPaidOnceAndNoAccountLeaks(Sandbox sandbox) throws IOException {
    try (var simulation = new Simulation(sandbox, ROUTES, DAYS, SEED)) {
      try {
        simulation.play();
      } finally {
        System.out.printf("Seed %d, until %s%n", SEED, sandbox.clock().instant());
        simulation.seen.forEachEntry((what, times) -> System.out.printf("%7d %s%n", times, what));
      }

      assertThat(simulation.leaks.finish()).isEmpty();
      System.out.println("Characters scanned: " + simulation.leaks.scanned());
      assertThat(simulation.leaks.scanned())
          .containsOnlyKeys(Leaks.Place.values())
          .allSatisfy((place, characters) -> assertThat(characters).isGreaterThan(1_000));
      assertThat(simulation.seen.elementSet()).containsAll(expected());
    }
  }

  @Test
  void theJudgeSeesAnUnknownFileSentAgainAndTheScanSeesAnAccountAnywhere(Sandbox sandbox)
      throws IOException {
    try (var simulation = new Simulation(sandbox, List.of(Route.named("us")), 1, SEED)) {
      Lane lane = simulation.company.lanes().get(0);
      simulation.reach(Company.START);
      lane.bank().faults().dropAfter(Step.RENAME);
      simulation.operator.reckless = true;
      simulation.operator.seeTo(lane, sandbox.run("us", Company.START.toString()));

      assertThatThrownBy(() -> simulation.judge(lane).day(Company.START, true))
          .hasMessageContaining("paid twice");
      assertThat(simulation.leaks.finish()).isEmpty();

      String account = lane.market().details.get(0).account();
      simulation.operator.type("run us --at x" + account);
      sandbox.run("p" + account, "now");
      LoggerFactory.getLogger(getClass()).debug("Failed.", new IllegalStateException(account));
      sandbox.ledger().outbox().raise(Alert.of(Event.MONEY_HELD, "p", account));
      sandbox.worker().getBean(MeterRegistry.class).counter("paid", "to", account).increment();

      assertThat(simulation.leaks.finish()).containsOnlyKeys(Leaks.Place.values());
    }
  }

  private static List<String> expected() {
    List<String> names = new ArrayList<>(ALWAYS);
    Stream.of(Mishaps.Start.values()).forEach(start -> names.add(start.name()));
    Stream.of(Mishaps.Mood.values()).forEach(mood -> names.add(mood.name()));
    ROUTES.forEach(route -> Wire.all(route.delivery()).forEach(wire -> names.add(wire.name())));
    if (DAYS * ROUTES.size() >= 400) {
      names.addAll(IN_A_LONG_RUN);
    }
    return names;
  }
}
