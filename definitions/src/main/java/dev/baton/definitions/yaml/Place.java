package dev.baton.definitions.yaml;

import dev.baton.definitions.spec.Names;
import dev.baton.definitions.spec.SqlFile;
import dev.baton.definitions.spec.Template;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A value and where it stands, so that a fault can say both.
 *
 * @param node the job or conductor that it belongs to; empty at the top of the file
 * @param path the keys from that node down, joined by dots
 */
public record Place(Context context, String node, String path, int line, Yaml value) {
  /** What binding needs from outside the YAML. */
  public interface Context extends Report {
    /** How many faults there have been. */
    int faults();

    Template template(String text, Place place);

    /** After a fault the file is empty, so that the rest of its job can still be checked. */
    SqlFile sqlFile(String path, List<String> ownParameters, Place place);
  }

  /** Its keys in the order written; none unless it is a mapping. */
  public Set<String> keys() {
    return value instanceof Yaml.Mapping mapping ? mapping.entries().keySet() : Set.of();
  }

  public Optional<Place> key(String key) {
    Yaml.Entry entry = value instanceof Yaml.Mapping mapping ? mapping.entries().get(key) : null;
    return Optional.ofNullable(entry)
        .map(found -> new Place(context, node, below(key), found.line(), found.value()));
  }

  /** The place under these keys or list items, or as near to it as the YAML goes. */
  public Place at(String... steps) {
    Place place = this;
    for (String step : steps) {
      Place above = place;
      place = above.key(step).orElseGet(() -> above.itemCalled(step));
    }
    return place;
  }

  /** The same value, as the top of a node. */
  public Place asNode(String name) {
    return new Place(context, name, "", line, value);
  }

  /** How a sentence about it begins. */
  public String label() {
    if (path.isEmpty()) {
      return node.isEmpty() ? "The pipeline" : node;
    }
    return node.isEmpty() ? path : node + ": " + path;
  }

  /** The message continues the sentence that {@link #label} begins. */
  public void fault(String message) {
    context.fault(line, label() + " " + message);
  }

  /** A fault that the value is not what was expected. */
  public void mustBe(String expected) {
    if (value instanceof Yaml.Scalar scalar) {
      fault(
          scalar.isNull()
              ? "has no value. It must be " + expected + "."
              : "must be " + expected + ".");
    } else {
      fault(
          "must be %s, not a %s."
              .formatted(expected, value instanceof Yaml.Mapping ? "mapping" : "list"));
    }
  }

  /** Whether it is a mapping; if not, that is a fault. */
  public boolean requireMapping(String of) {
    if (!(value instanceof Yaml.Mapping)) {
      mustBe("a mapping of " + of);
    }
    return value instanceof Yaml.Mapping;
  }

  /** A fault if the key is missing, unless a misspelling of it has been reported instead. */
  public void require(String key) {
    if (!keys().contains(key) && !misspelt(Set.of(key))) {
      fault("must have the key " + Names.quote(key) + ".");
    }
  }

  /** Whether one of its keys looks like one of these, and has had a fault instead. */
  public boolean misspelt(Collection<String> wanted) {
    return context.faults() > 0
        && keys().stream().anyMatch(key -> Names.nearest(key, wanted).isPresent());
  }

  public void refuseKey(String key, Collection<String> known) {
    String mend =
        key.contains(":")
            ? "Put a space after the colon."
            : Names.suggest(key, known, "Its keys are " + String.join(", ", known) + ".");
    context.fault(at(key).line, label() + " has an unknown key " + Names.quote(key) + ". " + mend);
  }

  Place item(Yaml item) {
    return new Place(context, node, path, item.line(), item);
  }

  private Place itemCalled(String text) {
    if (value instanceof Yaml.Sequence sequence) {
      for (Yaml item : sequence.items()) {
        if (item instanceof Yaml.Scalar scalar && scalar.text().equals(text)) {
          return item(item);
        }
      }
    }
    return this;
  }

  private String below(String key) {
    return path.isEmpty() ? key : path + "." + key;
  }
}
