package dev.baton.sandbox.conductor;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.ledger.Attempts;
import dev.baton.ledger.Attempts.Outcome;
import dev.baton.sandbox.Result;
import dev.baton.sandbox.SandboxExtension;
import dev.baton.starter.Started;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** G1, G2 and G7 on seeded random graphs with random failures. */
class RandomGraphTest extends ConductorCase {
  /** Time runs on while jobs do, but far slower than the hours between random times. */
  private static final Duration AT_ONCE = Duration.ofMinutes(2);

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("baton.seeds", 12));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void jobsRunInOrderOnTimeAndOnceThroughHaltsRestartsAndRedo(int seed) throws Exception {
    Random random = new Random(seed * 7919L);
    RandomPipeline graph = new RandomPipeline(random, "job");
    pipeline(
        "p",
        "zone: UTC\nschedule: '0 1 * * *'\nretry: { attempts: 3, backoff: 7m, maxBackoff: 7m }\n",
        graph.yaml);
    Set<String> broken = some(graph.jobs(), random, 8);
    broken.forEach(job -> service.fail("/job/" + job, random.nextBoolean() ? 400 : 500));
    some(graph.jobs(), random, 4)
        .forEach(job -> service.fail("/job/" + job, 503, 1 + random.nextInt(2)));

    Result first = sandbox.run("p", DAY);

    Set<String> blocked = graph.after(broken);
    assertThat(first).notStarted(blocked.toArray(String[]::new));
    assertThat(done())
        .containsExactlyInAnyOrderElementsOf(
            graph.jobs().stream()
                .filter(job -> !blocked.contains(job) && !broken.contains(job))
                .toList());
    assertThat(first.state().name()).isEqualTo(broken.isEmpty() ? "SUCCEEDED" : "HALTED");
    for (String job : done()) {
      assertThat(first.tree().node(job).startedAt())
          .as(job)
          .isBetween(due(graph, first, job), due(graph, first, job).plus(AT_ONCE));
    }

    service.reset();
    Set<String> left = new HashSet<>(graph.jobs());
    done().forEach(left::remove);
    List<Started> starts =
        Stream.generate(() -> sandbox.start("p", DAY)).limit(1 + random.nextInt(4)).toList();
    starts.forEach(start -> assertThat(sandbox.await(start)).succeeded());
    assertCalledInOrder(graph, left);
    assertThat(done()).containsExactlyInAnyOrderElementsOf(graph.jobs());

    service.reset();
    String redone = graph.jobs().get(random.nextInt(graph.jobs().size()));
    assertThat(sandbox.redo("p", DAY, redone)).succeeded();
    Set<String> again = graph.after(Set.of(redone));
    again.add(redone);
    assertCalledInOrder(graph, again);
  }

  @ParameterizedTest
  @MethodSource("fewSeeds")
  void jobsThatTimeOutGetExactlyOneLongerTryWhileTheRestGoesOn(int seed) {
    Random random = new Random(seed * 104_729L);
    RandomPipeline graph = new RandomPipeline(random, "job");
    String stuck = graph.jobs().get(random.nextInt(graph.jobs().size()));
    pipeline(graph.yaml.replaceFirst("( +)CALL\\(job/" + stuck + "\\)", "$1timeout: 1s\n$0"));
    service.hold("/job/" + stuck);

    Set<String> blocked = graph.after(Set.of(stuck));
    assertThat(sandbox.run("p", DAY))
        .halted(stuck)
        .says("last try had 2s")
        .notStarted(blocked.toArray(String[]::new));

    assertThat(sandbox.ledger().attempts().of(RUN))
        .filteredOn(a -> a.job().equals(stuck))
        .map(Attempts.Entry::outcome)
        .containsExactly(Outcome.TIMED_OUT, Outcome.TIMED_OUT);
    assertThat(done()).hasSize(graph.jobs().size() - blocked.size() - 1);
  }

  static IntStream fewSeeds() {
    return seeds().filter(seed -> seed % 6 == 0);
  }

  /** The moment when the job's needs were done and its time had come. */
  private static Instant due(RandomPipeline graph, Result run, String job) {
    List<Instant> times = new ArrayList<>(List.of(SandboxExtension.NOW));
    times.add(LocalDate.parse(DAY).atTime(graph.notBefore.get(job)).toInstant(ZoneOffset.UTC));
    graph.before.get(job).forEach(need -> times.add(run.tree().node(need).endedAt()));
    return Collections.max(times);
  }

  private void assertCalledInOrder(RandomPipeline graph, Set<String> expected) {
    List<String> calls =
        service.calls().stream().map(c -> c.path().substring("/job/".length())).toList();
    assertThat(calls).containsExactlyInAnyOrderElementsOf(expected);
    for (int i = 0; i < calls.size(); i++) {
      assertThat(
              Collections.disjoint(calls.subList(i, calls.size()), graph.before.get(calls.get(i))))
          .as("%s in %s", calls.get(i), calls)
          .isTrue();
    }
  }

  private List<String> done() {
    return sandbox.ledger().attempts().of(RUN).stream()
        .filter(a -> a.outcome() == Outcome.DONE)
        .map(Attempts.Entry::job)
        .toList();
  }

  private static Set<String> some(List<String> jobs, Random random, int oneIn) {
    return jobs.stream().filter(job -> random.nextInt(oneIn) == 0).collect(Collectors.toSet());
  }
}
