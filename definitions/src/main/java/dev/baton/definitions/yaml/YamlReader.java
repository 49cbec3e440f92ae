package dev.baton.definitions.yaml;

import dev.baton.definitions.spec.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/**
 * Builds {@link Yaml} from the parser's events. The library's own composer would recurse without
 * limit, count aliases rather than what they expand to, and drop duplicate keys when it merges.
 */
public final class YamlReader {
  public static final int MAX_DEPTH = 64;

  /** With aliases expanded. Each 32 characters of text count as one more value. */
  public static final int MAX_VALUES = 500_000;

  private record Anchored(Yaml value, int size, int height) {}

  private final Iterator<Event> events;
  private final Report report;
  private final Map<String, Anchored> anchors = new HashMap<>();
  private int values;
  private int deepest;

  private YamlReader(String text, Report report) {
    // With a smaller buffer, the scanner copies a long scalar again for each refill.
    LoadSettings settings = LoadSettings.builder().setBufferSize(text.length() + 2).build();
    this.events = new Parse(settings).parseString(text).iterator();
    this.report = report;
  }

  /** The file's one document; or nothing, after a fault that says why. */
  public static Optional<Yaml> read(String text, Report report) {
    try {
      return Optional.of(new YamlReader(text, report).document());
    } catch (Unreadable e) {
      e.tell(report);
    } catch (YamlEngineException e) {
      Unreadable.of(e, text).tell(report);
    }
    return Optional.empty();
  }

  private Yaml document() {
    Yaml found = null;
    while (events.hasNext()) {
      if (events.next() instanceof DocumentStartEvent) {
        Yaml value = value(events.next(), 1);
        if (value instanceof Yaml.Scalar scalar && scalar.isNull()) {
          continue;
        }
        if (found != null) {
          throw new Unreadable(
              value.line(), "A second document starts here. Give each pipeline its own file.");
        }
        found = value;
      }
    }
    if (found == null) {
      throw new Unreadable(1, "The file is empty. Give it a name and jobs, or remove it.");
    }
    return found;
  }

  private Yaml value(Event event, int depth) {
    int line = event.getStartMark().orElseThrow().getLine() + 1;
    if (event instanceof AliasEvent alias) {
      Anchored anchored = anchors.get(alias.getAlias().getValue());
      if (anchored == null) {
        throw new Unreadable(
            line,
            Names.quote("*" + alias.getAlias().getValue())
                + " names no anchor that ends above it. If it is text, put it in quotes.");
      }
      count(anchored.size, depth + anchored.height, line);
      return anchored.value;
    }
    int valuesBefore = values;
    int deepestBefore = deepest;
    deepest = 0;
    Yaml value;
    if (event instanceof ScalarEvent scalar) {
      count(1 + scalar.getValue().length() / 32, depth, line);
      checkTag(scalar.getTag(), line);
      value =
          new Yaml.Scalar(line, scalar.getValue(), scalar.isPlain() && scalar.getTag().isEmpty());
    } else {
      count(1, depth, line);
      checkTag(((CollectionStartEvent) event).getTag(), line);
      value = event instanceof MappingStartEvent ? mapping(line, depth) : sequence(line, depth);
    }
    Anchored whole = new Anchored(value, values - valuesBefore, deepest - depth);
    ((NodeEvent) event).getAnchor().ifPresent(anchor -> anchors.put(anchor.getValue(), whole));
    deepest = Math.max(deepest, deepestBefore);
    return value;
  }

  private Yaml sequence(int line, int depth) {
    List<Yaml> items = new ArrayList<>();
    for (Event next = events.next(); !(next instanceof CollectionEndEvent); next = events.next()) {
      items.add(value(next, depth + 1));
    }
    return new Yaml.Sequence(line, items);
  }

  private Yaml mapping(int line, int depth) {
    Map<String, Yaml.Entry> entries = new LinkedHashMap<>();
    List<Yaml> merged = new ArrayList<>();
    for (Event next = events.next(); !(next instanceof CollectionEndEvent); next = events.next()) {
      if (!(value(next, depth + 1) instanceof Yaml.Scalar key)) {
        throw new Unreadable(line, "A key must be text. " + Unreadable.QUOTE_PLACES);
      }
      Yaml value = value(events.next(), depth + 1);
      if (key.plain() && key.text().equals("<<")) {
        merged.addAll(value instanceof Yaml.Sequence several ? several.items() : List.of(value));
        continue;
      }
      Yaml.Entry first = entries.putIfAbsent(key.text(), new Yaml.Entry(key.line(), value));
      if (first != null) {
        report.fault(
            key.line(),
            "%s is a duplicate key: it is on line %d too. Remove or rename one."
                .formatted(Names.quote(key.text()), first.line()));
      }
    }
    for (Yaml source : merged) {
      if (!(source instanceof Yaml.Mapping mapping)) {
        throw new Unreadable(line, "<< takes a mapping, such as *defaults, or a list of them.");
      }
      mapping.entries().forEach(entries::putIfAbsent);
    }
    return new Yaml.Mapping(line, entries);
  }

  private void checkTag(Optional<String> tag, int line) {
    if (tag.isPresent() && !tag.get().matches("tag:yaml\\.org,2002:(str|map|seq)")) {
      report.fault(
          line, "The tag " + Names.quote(tag.get()) + " means nothing to Baton. Remove it.");
    }
  }

  private void count(int size, int depth, int line) {
    values += size;
    deepest = Math.max(deepest, depth);
    if (depth > MAX_DEPTH) {
      throw new Unreadable(line, "Values are nested past the limit of " + MAX_DEPTH + " levels.");
    }
    if (values > MAX_VALUES) {
      throw new Unreadable(
          line,
          "With its aliases expanded, the file is past the limit of " + MAX_VALUES + " values.");
    }
  }
}
