package dev.baton.sandbox.conductor;

import java.time.LocalTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** A random nested graph, and what follows from it, worked out without any of Baton's code. */
final class RandomPipeline {
  /** For each job, every job that must be done before it. */
  final Map<String, Set<String>> before = new LinkedHashMap<>();

  /** For each job, the latest {@code notBefore} of itself and its conductors. */
  final Map<String, LocalTime> notBefore = new HashMap<>();

  final String yaml;
  private final Random random;
  private final String prefix;
  private int nodes;

  RandomPipeline(Random random, String prefix) {
    this.random = random;
    this.prefix = prefix;
    StringBuilder text = new StringBuilder();
    conductor(text, 0, Set.of(), LocalTime.MIN);
    yaml = text.toString();
  }

  List<String> jobs() {
    return List.copyOf(before.keySet());
  }

  /** The jobs that wait for any of these. */
  Set<String> after(Set<String> jobs) {
    Set<String> after = new HashSet<>(before.keySet());
    after.removeIf(job -> before.get(job).stream().noneMatch(jobs::contains));
    return after;
  }

  private Set<String> conductor(
      StringBuilder text, int depth, Set<String> inherited, LocalTime earliest) {
    Map<String, Set<String>> siblings = new LinkedHashMap<>();
    String indent = "    ".repeat(depth);
    for (int count = 2 + random.nextInt(4); count > 0; count--) {
      String name = "n" + nodes++;
      List<String> needs = new ArrayList<>(siblings.keySet());
      needs.removeIf(sibling -> random.nextInt(5) < 3);
      Set<String> waits = new HashSet<>(inherited);
      for (String need : needs) {
        waits.addAll(siblings.get(need));
        siblings.get(need).forEach(job -> waits.addAll(before.get(job)));
      }
      text.append("%s%s:\n%s  needs: %s\n".formatted(indent, name, indent, needs));
      LocalTime time = earliest;
      if (random.nextInt(5) == 0) {
        LocalTime own = LocalTime.of(2 + random.nextInt(8), 0);
        text.append("%s  notBefore: '%s'\n".formatted(indent, own));
        time = own.isAfter(earliest) ? own : earliest;
      }
      if (depth < 2 && random.nextInt(3) == 0) {
        text.append(indent).append("  jobs:\n");
        siblings.put(name, conductor(text, depth + 1, waits, time));
      } else {
        text.append("%s  CALL(%s/%s)\n".formatted(indent, prefix, name));
        before.put(name, waits);
        notBefore.put(name, time);
        siblings.put(name, Set.of(name));
      }
    }
    Set<String> jobs = new HashSet<>();
    siblings.values().forEach(jobs::addAll);
    return jobs;
  }
}
