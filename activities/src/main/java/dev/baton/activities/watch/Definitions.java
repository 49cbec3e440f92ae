package dev.baton.activities.watch;

import static java.util.stream.Collectors.toMap;

import dev.baton.definitions.Fault;
import dev.baton.definitions.Loaded;
import dev.baton.definitions.Pipeline;
import dev.baton.definitions.PipelineFolder;
import dev.baton.workflows.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The folder as the watchdog last read it.
 *
 * @param broken for each pipeline that once loaded and now does not, its faults
 * @param stray the faults of files that never loaded
 */
record Definitions(
    Map<String, Pipeline> loaded,
    Map<String, List<Fault>> broken,
    List<Fault> stray,
    Instant goodUntil) {

  /** A reading opens every SQL file, so a very large folder is not read at each pass. */
  private static final Duration PER_THOUSAND_JOBS = Duration.ofSeconds(3);

  static Definitions read(PipelineFolder folder, Collection<String> known, Instant now) {
    Loaded all = folder.load();
    Map<String, Pipeline> loaded = all.pipelines().stream().collect(toMap(Pipeline::name, p -> p));
    Map<String, List<Fault>> broken = new HashMap<>();
    for (String name : known) {
      if (!loaded.containsKey(name) && !all.faults().isEmpty()) {
        try {
          loaded.put(name, folder.find(name));
        } catch (Refusal refusal) {
          // It lists the pipeline's own faults, or those of files that the pipeline may be in.
          String why = String.valueOf(refusal.getMessage());
          broken.put(name, all.faults().stream().filter(f -> why.contains(f.toString())).toList());
        }
      }
    }
    broken.values().removeIf(List::isEmpty);
    Set<?> claimed =
        broken.values().stream().flatMap(List::stream).map(Fault::file).collect(Collectors.toSet());
    int jobs = all.pipelines().stream().mapToInt(pipeline -> pipeline.jobs().size()).sum();
    return new Definitions(
        loaded,
        broken,
        all.faults().stream().filter(fault -> !claimed.contains(fault.file())).toList(),
        now.plus(PER_THOUSAND_JOBS.multipliedBy(jobs / 1000)));
  }

  static String describe(List<Fault> faults) {
    int more = faults.size() - 1;
    return faults.get(0)
        + (more > 0
            ? " There " + (more == 1 ? "is 1 more fault." : "are " + more + " more faults.")
            : "");
  }
}
