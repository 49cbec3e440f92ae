package dev.baton.definitions;

import dev.baton.definitions.spec.CustomSpec;
import dev.baton.definitions.spec.ExportSpec;
import dev.baton.definitions.spec.Form;
import dev.baton.definitions.spec.Kind;
import dev.baton.definitions.spec.Names;
import dev.baton.definitions.spec.Template;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the job that builds each table that is named, and adds the need that this implies. */
final class Tables {
  private final Reading reading;
  private final Map<String, Draft> byName = new LinkedHashMap<>();
  private final Map<String, List<Draft>> exports = new LinkedHashMap<>();
  private boolean faultyExport;

  private Tables(List<Draft> nodes, Reading reading) {
    this.reading = reading;
    for (Draft node : nodes) {
      byName.putIfAbsent(lower(node.name), node);
      if (node.spec instanceof ExportSpec export) {
        exports.computeIfAbsent(lower(export.database()), key -> new ArrayList<>()).add(node);
      }
      faultyExport |= node.spec == null && node.place.keys().contains(Kind.EXPORT.key());
    }
  }

  static void link(List<Draft> nodes, Reading reading) {
    Tables tables = new Tables(nodes, reading);
    nodes.forEach(job -> job.mentions.forEach(mention -> tables.link(job, mention)));
  }

  private void link(Draft job, Mention mention) {
    Draft builder =
        (mention.table().contains(".") ? export(mention) : namesake(mention)).orElse(null);
    if (builder == job) {
      if (job.spec != null && !job.spec.readsOwnTable(mention.key().path())) {
        reading.add(mention.fault(", which is the table that it builds. Only a noRows check can."));
      }
    } else if (builder != null) {
      job.inputs.put(lower(mention.table()), builder.name);
      job.sideFacing(builder).needs.putIfAbsent(builder.sideFacing(job), Optional.of(mention));
    }
  }

  private Optional<Draft> namesake(Mention mention) {
    Draft node = byName.get(lower(mention.table()));
    if (node != null && node.spec != null && node.spec.buildsTable()) {
      return Optional.of(node);
    }
    if (node != null && node.spec == null && !node.isConductor()) {
      return Optional.empty();
    }
    String mend;
    if (node != null && node.spec instanceof ExportSpec export) {
      mend = "Name one of the export's tables, as in {{ " + export.database() + ".table }}.";
    } else if (node != null && node.spec instanceof CustomSpec) {
      mend = "If its bean leaves one, give " + node.name + " buildsTable: true.";
    } else if (node != null) {
      mend = node.name + " is not a sql job.";
    } else {
      List<String> known = new ArrayList<>();
      byName.values().stream()
          .filter(n -> n.spec != null && n.spec.buildsTable())
          .forEach(n -> known.add(n.name));
      if (mention.file().equals(reading.file())) {
        known.addAll(Template.RUN_VALUES);
      }
      mend =
          Names.suggest(mention.table(), known, "Name a sql job, or an export's database.table.");
    }
    return unbuilt(mention, mend);
  }

  private Optional<Draft> export(Mention mention) {
    String[] parts = mention.table().split("\\.", 2);
    String table = parts[1];
    if (!Form.SOURCE_TABLE.fits(table)) {
      return unbuilt(mention, "Write {{ database.table }} or {{ database.schema.table }}.");
    }
    List<Draft> ofDatabase = exports.getOrDefault(lower(parts[0]), List.of());
    List<Draft> copying =
        ofDatabase.stream().filter(n -> n.spec instanceof ExportSpec e && e.copies(table)).toList();
    if (copying.size() > 1) {
      reading.add(
          mention.fault(
              ", which "
                  + names(copying)
                  + " could each supply. Leave it to one, with include or exclude."));
    }
    if (!copying.isEmpty() || faultyExport) {
      return copying.stream().findFirst();
    }
    if (ofDatabase.isEmpty()) {
      String mend = Names.suggest(parts[0], exports.keySet(), "Add one.");
      return unbuilt(
          mention, "No export copies the database " + Names.quote(parts[0]) + ". " + mend);
    }
    List<String> included =
        ofDatabase.stream()
            .flatMap(n -> n.spec instanceof ExportSpec e ? e.include().stream() : Stream.empty())
            .toList();
    String mend = Names.suggest(table, included, "Change the list.");
    return unbuilt(
        mention, "The include or exclude of " + names(ofDatabase) + " leaves it out. " + mend);
  }

  private Optional<Draft> unbuilt(Mention mention, String mend) {
    reading.add(mention.fault(", a table that nothing builds. " + mend));
    return Optional.empty();
  }

  private static String names(List<Draft> nodes) {
    return nodes.stream().map(node -> node.name).collect(Collectors.joining(" and "));
  }

  private static String lower(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
