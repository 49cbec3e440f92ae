package dev.baton.definitions;

import dev.baton.definitions.slot.Timetable;
import dev.baton.definitions.spec.CompileSpec;
import dev.baton.definitions.spec.Names;
import dev.baton.definitions.yaml.Place;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One YAML file and its SQL files, checked by themselves. It does not change once made. */
final class PipelineFile {
  static final int MAX_MIB = 2;

  /** A job's hold on a stable name, or on a partner. */
  record Published(String name, String job, int line) {}

  private final TextFile source;
  private final @Nullable SqlFolder sql;
  private final Reading reading;
  private final Map<String, Published> published = new LinkedHashMap<>();
  private final Map<String, Published> compiled = new LinkedHashMap<>();
  private @Nullable String name;
  private int nameLine;
  private @Nullable Pipeline pipeline;
  private @Nullable Function<Calendars, Calendars.Found> calendar;

  /** Without its SQL it is an outline: enough to tell its name and stable names, but not to run. */
  PipelineFile(Path file, TextFile source, @Nullable SqlFolder sql) {
    this.source = source;
    this.sql = sql;
    this.reading = new Reading(file, sql);
    try {
      reading.top(source, "", "keys such as name and jobs").ifPresent(this::read);
    } catch (Reading.Ended e) {
      pipeline = null;
    }
  }

  Path path() {
    return reading.file();
  }

  /** Empty if the file is too faulty to tell. */
  Optional<String> name() {
    return Optional.ofNullable(name);
  }

  int nameLine() {
    return nameLine;
  }

  /** Empty if it names none. The calendar may be in another file, which changes by itself. */
  Optional<Calendars.Found> calendar(Calendars all) {
    return Optional.ofNullable(calendar).map(find -> find.apply(all));
  }

  /** Without its calendar. Empty for an outline, or if there is any fault. */
  Optional<Pipeline> pipeline() {
    return Optional.ofNullable(pipeline);
  }

  List<Fault> faults() {
    return reading.found();
  }

  /** By the stable name in lower case. */
  Map<String, Published> published() {
    return published;
  }

  /** By the partner's folded name. */
  Map<String, Published> compiled() {
    return compiled;
  }

  boolean cameFrom(TextFile yaml) {
    return source.sameAs(yaml);
  }

  boolean hasCurrentSql() {
    return sql != null && sql.unchanged();
  }

  private void read(Place top) {
    int before = reading.faults();
    Keys.OfPipeline keys = Keys.PIPELINE.bindOwnKeys(top).orElseThrow();
    CalendarKeys days = keys.calendar();
    if (days != null && reading.faults() == before) {
      Place place = top.at("calendar");
      calendar = all -> all.of(days, name().orElse("the pipeline"), path(), place);
    }
    name = keys.name();
    nameLine = top.at("name").line();
    List<Draft> nodes = NodeReader.read(name().orElse("the pipeline"), top, reading);
    Needs.link(nodes);
    Tables.link(nodes, reading);
    Needs.check(nodes);
    name().ifPresent(known -> nodes.forEach(node -> publish(known, node)));
    nodes.forEach(this::compile);
    Clashes.checkExports(nodes);
    Optional<Timetable> timetable = TimeRules.check(keys, nodes);
    if (sql != null && reading.faults() == 0) {
      pipeline =
          new Pipeline(
              timetable.orElseThrow(), keys.catchUp(), (Node.Conductor) nodes.get(0).toNode());
    }
  }

  private void compile(Draft job) {
    if (job.spec instanceof CompileSpec spec) {
      var mine = new Published(spec.partner(), job.name, job.place.at("compile", "partner").line());
      Published other = compiled.putIfAbsent(Names.fold(spec.partner()), mine);
      if (other != null) {
        reading.add(Clashes.sharedPartner(path(), mine, path(), other));
      }
    }
  }

  private void publish(String pipelineName, Draft job) {
    String stable =
        job.spec == null ? null : job.spec.stableName(pipelineName, job.name).orElse(null);
    if (stable == null) {
      return;
    }
    Published mine = new Published(stable, job.name, job.place.at("sql", "publishAs").line());
    Published other = published.putIfAbsent(Names.fold(stable), mine);
    // Jobs that share a name have been told so already.
    if (other != null && !Names.fold(other.job).equals(Names.fold(job.name))) {
      reading.add(Clashes.sharedName(path(), mine, path(), other));
    }
  }
}
