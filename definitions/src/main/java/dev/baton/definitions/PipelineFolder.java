package dev.baton.definitions;

import dev.baton.definitions.calendar.BusinessCalendar;
import dev.baton.definitions.spec.Names;
import dev.baton.workflows.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A folder of pipelines, as it is at each call. It is safe to share between threads. A file is
 * checked again only when its bytes differ: a timestamp can miss an edit.
 */
public final class PipelineFolder {
  /** A refusal goes into a workflow's history. */
  private static final int MOST_SHOWN = 20;

  private record Contents(List<PipelineFile> files, Calendars calendars, List<Fault> faults) {
    static Contents of(Fault fault) {
      return new Contents(List.of(), new Calendars(List.of()), List.of(fault));
    }
  }

  private final Path dir;
  private final Map<Path, PipelineFile> checked = new ConcurrentHashMap<>();

  public PipelineFolder(Path dir) {
    this.dir = dir;
  }

  /** Every pipeline without a fault, and every fault. */
  public Loaded load() {
    Contents contents = ofOneVersion(() -> read(this::whole));
    List<Pipeline> pipelines = new ArrayList<>();
    List<Fault> faults = new ArrayList<>(contents.faults);
    faults.addAll(contents.calendars.faults());
    for (PipelineFile file : contents.files) {
      List<Fault> own = faults(file, contents);
      if (own.isEmpty()) {
        pipelines.add(pipeline(file, contents));
      }
      faults.addAll(own);
    }
    pipelines.sort(Comparator.comparing(Pipeline::name));
    return new Loaded(pipelines, faults.stream().distinct().sorted(Fault.BY_PLACE).toList());
  }

  /**
   * The pipeline of that name, whatever faults the others have.
   *
   * @throws Refusal if it has faults or does not exist
   */
  public Pipeline find(String name) {
    Predicate<PipelineFile> wanted = file -> file.name().equals(Optional.of(name));
    Contents contents =
        ofOneVersion(
            () ->
                read(
                    path -> {
                      PipelineFile outline = outline(path);
                      return wanted.test(outline) ? whole(path) : outline;
                    }));
    PipelineFile file =
        contents.files.stream()
            .filter(wanted)
            .findFirst()
            .orElseThrow(() -> unknown(name, contents));
    List<Fault> faults = faults(file, contents);
    if (!faults.isEmpty()) {
      throw new Refusal(
          "The pipeline " + name + " does not load. Mend it and start again:" + list(faults));
    }
    return pipeline(file, contents);
  }

  /**
   * A built-in calendar or one of the folder's own. The folder need not exist.
   *
   * @throws Refusal if it has faults or does not exist
   */
  public BusinessCalendar calendar(String name) {
    Calendars all = ofOneVersion(() -> read(this::outline)).calendars;
    Calendars.Found found = all.named(name).orElseThrow(() -> new Refusal(all.unknown(name)));
    return found
        .calendar()
        .orElseThrow(
            () -> new Refusal("The calendar " + name + " does not load:" + list(found.faults())));
  }

  private static Pipeline pipeline(PipelineFile file, Contents contents) {
    Pipeline pipeline = file.pipeline().orElseThrow();
    return file.calendar(contents.calendars)
        .flatMap(Calendars.Found::calendar)
        .map(pipeline::on)
        .orElse(pipeline);
  }

  private Contents read(Function<Path, PipelineFile> reader) {
    if (!Files.isDirectory(dir)) {
      String what = Files.exists(dir) ? "This is a file." : "This folder does not exist.";
      return Contents.of(new Fault(dir, 0, what + " Name the folder that holds the pipelines."));
    }
    FolderScan scan = FolderScan.of(dir, name -> name.endsWith(".yaml") || name.endsWith(".yml"));
    checked.keySet().retainAll(Set.copyOf(scan.files()));
    if (scan.files().isEmpty() && scan.faults().isEmpty()) {
      return Contents.of(
          new Fault(dir, 0, "The folder has no .yaml or .yml file. Add a pipeline."));
    }
    return new Contents(
        scan.files().stream().filter(file -> !Calendars.isOne(file)).map(reader).toList(),
        new Calendars(scan.files().stream().filter(Calendars::isOne).toList()),
        scan.faults());
  }

  private PipelineFile whole(Path path) {
    return current(path, PipelineFile::hasCurrentSql, new SqlFolder(dir, path));
  }

  /** One pipeline's SQL cannot affect another, so a start reads only its own. */
  private PipelineFile outline(Path path) {
    return current(path, file -> true, null);
  }

  private PipelineFile current(Path path, Predicate<PipelineFile> enough, @Nullable SqlFolder sql) {
    TextFile yaml = TextFile.read(path, PipelineFile.MAX_MIB);
    Predicate<PipelineFile> fresh = file -> file.cameFrom(yaml) && enough.test(file);
    PipelineFile known = checked.get(path);
    if (known != null && fresh.test(known)) {
      return known;
    }
    // Starts that come together wait for one check of the file, rather than each make their own.
    return checked.compute(
        path,
        (key, now) ->
            now != null && now != known && fresh.test(now)
                ? now
                : new PipelineFile(path, yaml, sql));
  }

  /** A ConfigMap or git-sync swaps in a new version by moving one link: never mix two of them. */
  private Contents ofOneVersion(Supplier<Contents> reader) {
    while (true) {
      Optional<Path> before = version();
      Contents contents = reader.get();
      if (version().equals(before)) {
        return contents;
      }
    }
  }

  private Optional<Path> version() {
    Path data = dir.resolve("..data");
    try {
      return Optional.of((Files.isSymbolicLink(data) ? data : dir).toRealPath());
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private static List<Fault> faults(PipelineFile file, Contents contents) {
    List<Fault> ofCalendar =
        file.calendar(contents.calendars).map(Calendars.Found::faults).orElse(List.of());
    return Stream.of(file.faults(), ofCalendar, Clashes.of(file, contents.files))
        .flatMap(List::stream)
        .sorted(Fault.BY_PLACE)
        .toList();
  }

  private Refusal unknown(String name, Contents contents) {
    List<String> known =
        contents.files.stream().flatMap(file -> file.name().stream()).distinct().sorted().toList();
    List<Fault> unread = new ArrayList<>(contents.faults);
    contents.files.stream()
        .filter(file -> file.name().isEmpty())
        .forEach(file -> unread.addAll(file.faults()));
    return new Refusal(
        ("There is no pipeline "
                    + Names.quote(name)
                    + " in "
                    + dir
                    + ". "
                    + Names.suggest(name, known, ""))
                .strip()
            + (known.isEmpty() ? "" : " The pipelines are " + String.join(", ", known) + ".")
            + (unread.isEmpty() ? "" : " It may be in what could not be read:" + list(unread)));
  }

  private static String list(List<Fault> faults) {
    int more = faults.size() - MOST_SHOWN;
    return faults.stream()
            .limit(MOST_SHOWN)
            .map(fault -> "\n" + fault)
            .collect(Collectors.joining())
        + (more > 0 ? "\nand " + more + " more, which baton validate lists." : "");
  }
}
