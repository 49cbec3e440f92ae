package dev.baton.activities.partner.setting;

import dev.baton.activities.job.JobFailure;
import dev.baton.definitions.spec.Names;
import dev.baton.workflows.Refusal;
import java.time.DateTimeException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * One partner's settings. A wrong value adds a fault and reads as absent. Keys match whatever their
 * case, dashes and underscores.
 */
public final class Section {
  private final String prefix;
  private final Map<String, String> given;
  private final Map<String, String> values = new TreeMap<>();
  private final Set<String> known = new TreeSet<>();
  private final List<String> faults;

  /** The keys are those after the prefix, and faults are added to the list. */
  public Section(String prefix, Map<String, String> given, List<String> faults) {
    this.prefix = prefix + ".";
    this.given = new TreeMap<>(given);
    this.faults = faults;
    given.forEach((key, value) -> values.put(plain(key), value));
  }

  /** What all spellings of a key have in common. */
  public static String plain(String key) {
    return key.replace("-", "").replace("_", "").toLowerCase(Locale.ROOT);
  }

  public boolean has(String key) {
    known.add(key);
    return !values.getOrDefault(plain(key), "").isBlank();
  }

  public boolean hasAnyUnder(String group) {
    return values.keySet().stream().anyMatch(key -> key.startsWith(group + "."));
  }

  /** The settings of a group whose keys are another's to check. */
  public Map<String, String> allUnder(String group) {
    Map<String, String> found = new TreeMap<>();
    given.forEach(
        (key, value) -> {
          if (plain(key).startsWith(group + ".")) {
            known.add(key);
            found.put(key.substring(key.indexOf('.') + 1), value);
          }
        });
    return found;
  }

  /** The parser throws if the text breaks the rule, which is worded to follow "must be". */
  public <T> Optional<T> optional(String key, String rule, Function<String, T> parser) {
    try {
      return has(key) ? Optional.of(parser.apply(raw(key).strip())) : Optional.empty();
    } catch (IllegalArgumentException | ArithmeticException | DateTimeException quotesTheValue) {
      fault(key, "must be " + rule + ".");
      return Optional.empty();
    }
  }

  public <T> Optional<T> required(String key, String rule, Function<String, T> parser) {
    if (!has(key)) {
      fault(key, "is missing. Give " + rule + ".");
    }
    return optional(key, rule, parser);
  }

  public boolean flag(String key, boolean otherwise) {
    return optional(key, "true or false", matching("(?i)true|false"))
        .map(Boolean::parseBoolean)
        .orElse(otherwise);
  }

  /** From {@code key}, or from the file that {@code keyFile} names. */
  public Optional<Secret> secret(String key) {
    String file = key + "File";
    boolean inFile = has(file);
    if (has(key) && inFile) {
      fault(key, "and " + file + " are both given. Keep one.");
    }
    String used = inFile ? file : key;
    return has(used) ? Optional.of(new Secret(prefix + used, raw(used), inFile)) : Optional.empty();
  }

  /** Tries something that jobs will do, and keeps its complaint as a fault. */
  public void rehearse(Runnable use) {
    try {
      use.run();
    } catch (JobFailure | Refusal failure) {
      faults.add(String.valueOf(failure.getMessage()));
    }
  }

  public void fault(String key, String complaint) {
    faults.add(prefix + key + " " + complaint);
  }

  /** Call once every setting has been asked for. */
  public void refuseTheRest(String advice) {
    List<String> asked = known.stream().map(Section::plain).toList();
    for (String key : given.keySet()) {
      if (!asked.contains(plain(key)) && !raw(key).isBlank()) {
        fault(key, "is not a setting here. " + Names.suggest(key, known, advice));
      }
    }
  }

  public static Function<String, String> matching(String pattern) {
    return text -> Optional.of(text).filter(it -> it.matches(pattern)).orElseThrow(Section::wrong);
  }

  /** Decimal, whatever zeros lead. */
  public static Function<String, Long> between(long least, long most) {
    return text ->
        Optional.of(Long.parseLong(text))
            .filter(number -> number >= least && number <= most)
            .orElseThrow(Section::wrong);
  }

  public static <E extends Enum<E>> Function<String, E> oneOf(E[] choices) {
    return text ->
        Stream.of(choices)
            .filter(choice -> choice.name().equalsIgnoreCase(text))
            .findFirst()
            .orElseThrow(Section::wrong);
  }

  /** Such as {@code 90s} or {@code 1d12h}, and more than none. */
  public static Duration duration(String text) {
    String checked = matching("(?=.*[1-9])(\\d{1,4}[dhms])+").apply(text);
    return Duration.parse(checked.replaceFirst("^(\\d+d)?", "P$1T").replaceFirst("T$", ""));
  }

  public static IllegalArgumentException wrong() {
    return new IllegalArgumentException();
  }

  private String raw(String key) {
    return values.getOrDefault(plain(key), "");
  }
}
