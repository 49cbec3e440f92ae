package dev.baton.definitions;

import dev.baton.definitions.PipelineFile.Published;
import dev.baton.definitions.spec.ExportSpec;
import dev.baton.definitions.spec.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/**
 * What pipelines and jobs may not share. A clash between pipelines is a fault of both: nothing
 * tells which was there first, and to run the wrong one would publish a wrong table.
 */
final class Clashes {
  private Clashes() {}

  static List<Fault> of(PipelineFile file, List<PipelineFile> all) {
    List<Fault> faults = new ArrayList<>();
    String name = file.name().orElse(null);
    for (PipelineFile other : all) {
      if (name == null || other == file) {
        continue;
      }
      if (other.name().map(Names::fold).orElse("").equals(Names.fold(name))) {
        faults.add(
            new Fault(
                file.path(),
                file.nameLine(),
                "The name %s is also that of the pipeline in %s:%d. Rename or remove one."
                    .formatted(Names.quote(name), other.path(), other.nameLine())));
        continue;
      }
      inBoth(
          file.published(),
          other.published(),
          (mine, theirs) -> faults.add(sharedName(file.path(), mine, other.path(), theirs)));
      inBoth(
          file.compiled(),
          other.compiled(),
          (mine, theirs) -> faults.add(sharedPartner(file.path(), mine, other.path(), theirs)));
    }
    return faults;
  }

  static void checkExports(List<Draft> nodes) {
    Map<String, List<Draft>> byDatabase = new HashMap<>();
    for (Draft node : nodes) {
      if (node.spec instanceof ExportSpec export) {
        List<Draft> earlier =
            byDatabase.computeIfAbsent(Names.fold(export.database()), key -> new ArrayList<>());
        earlier.stream()
            .filter(other -> other.spec instanceof ExportSpec spec && spec.sharesViewsWith(export))
            .findFirst()
            .ifPresent(
                other ->
                    node.place.fault(
                        "publishes the same views as %s. Part their tables with include and exclude, or give one publish: false."
                            .formatted(other.name)));
        earlier.add(node);
      }
    }
  }

  static Fault sharedName(Path file, Published mine, Path otherFile, Published theirs) {
    return new Fault(
        file,
        mine.line(),
        "%s publishes as %s, and so does %s (%s:%d). Give one of them another publishAs."
            .formatted(
                mine.job(), Names.quote(mine.name()), theirs.job(), otherFile, theirs.line()));
  }

  /** Each would take the other's earnings to have vanished. */
  static Fault sharedPartner(Path file, Published mine, Path otherFile, Published theirs) {
    return new Fault(
        file,
        mine.line(),
        "%s compiles for the partner %s, and so does %s (%s:%d). Keep one job, and join the earnings with UNION ALL."
            .formatted(
                mine.job(), Names.quote(mine.name()), theirs.job(), otherFile, theirs.line()));
  }

  private static void inBoth(
      Map<String, Published> mine,
      Map<String, Published> theirs,
      BiConsumer<Published, Published> clash) {
    mine.forEach(
        (key, own) -> {
          Published other = theirs.get(key);
          if (other != null) {
            clash.accept(own, other);
          }
        });
  }
}
