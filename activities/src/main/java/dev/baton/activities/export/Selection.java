package dev.baton.activities.export;

import dev.baton.activities.job.JobFailure;
import dev.baton.definitions.spec.ExportSpec;
import dev.baton.definitions.spec.Names;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Applies {@code include} and {@code exclude}. An entry that matches nothing halts the job. */
final class Selection {
  private final ExportSpec spec;
  private final boolean postgres;
  private final List<String> faults = new ArrayList<>();

  private Selection(ExportSpec spec, boolean postgres) {
    this.spec = spec;
    this.postgres = postgres;
  }

  /** The same for any two specs that copy the same data. */
  static String digest(ExportSpec spec) {
    return Digest.of(spec.database(), new TreeSet<>(spec.include()), new TreeSet<>(spec.exclude()));
  }

  static List<SourceTable> of(ExportSpec spec, List<SourceTable> catalog) {
    if (catalog.isEmpty()) {
      throw JobFailure.halt(
          spec.database()
              + " had no tables at as_of, or none that Baton may see. Check its path under"
              + " baton.spanner.databases, and the grants of its role.");
    }
    return new Selection(spec, catalog.get(0).postgres()).from(catalog);
  }

  private List<SourceTable> from(List<SourceTable> catalog) {
    var tables = catalog.stream().map(SourceTable::name).toList();
    var included = match("include", spec.include(), tables.stream());
    var excluded = match("exclude", spec.exclude(), catalog.stream().flatMap(Selection::names));
    var selected = new ArrayList<SourceTable>();
    for (SourceTable table : catalog) {
      String name = table.name();
      if ((spec.include().isEmpty() || included.contains(name)) && !excluded.contains(name)) {
        var columns = table.columns().stream().filter(c -> !excluded.contains(name + "." + c));
        selected.add(table.withColumns(columns.toList()));
      }
    }
    selected.stream()
        .filter(table -> table.columns().isEmpty())
        .forEach(
            t -> faults.add("No column of " + t.name() + " is left. Exclude the whole table."));
    if (faults.isEmpty() && selected.isEmpty()) {
      faults.add("exclude leaves no table of " + spec.database() + " to copy.");
    }
    if (!faults.isEmpty()) {
      throw JobFailure.halt(String.join(" ", faults.subList(0, Math.min(faults.size(), 10))));
    }
    return selected;
  }

  private static Stream<String> names(SourceTable table) {
    var columns = Stream.concat(table.columns().stream(), table.unreadable().stream());
    return Stream.concat(Stream.of(table.name()), columns.map(c -> table.name() + "." + c));
  }

  private Set<String> match(String key, List<String> entries, Stream<String> known) {
    var matched = new HashSet<String>();
    if (entries.isEmpty()) {
      return matched;
    }
    var names = postgres ? new TreeSet<String>() : new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    known.forEach(names::add);
    for (String entry : entries) {
      // PostgreSQL tells cases apart, but reads a name without quotes in lower case.
      Stream.of(entry, entry.toLowerCase(Locale.ROOT))
          .flatMap(name -> Stream.of(name, postgres ? name.replaceFirst("^public\\.", "") : name))
          .filter(names::contains)
          .findFirst()
          .ifPresentOrElse(
              name -> matched.add(names.ceiling(name)),
              () ->
                  faults.add(
                      "%s names \"%s\", which %s did not have at as_of. %s"
                          .formatted(
                              key,
                              entry,
                              spec.database(),
                              Names.suggest(entry, names, "Mend or remove it."))));
    }
    return matched;
  }
}
