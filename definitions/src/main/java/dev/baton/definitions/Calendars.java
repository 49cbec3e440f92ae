package dev.baton.definitions;

import dev.baton.definitions.calendar.BusinessCalendar;
import dev.baton.definitions.calendar.Rails;
import dev.baton.definitions.spec.Checked;
import dev.baton.definitions.spec.Form;
import dev.baton.definitions.spec.Names;
import dev.baton.definitions.yaml.Place;
import dev.baton.definitions.yaml.RecordShape;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The calendars that a folder's pipelines can name: its own, as read once, and the built-in. */
final class Calendars {
  private static final String SUFFIX = "\\.calendar\\.ya?ml$";
  private static final RecordShape<CalendarKeys> SHAPE = RecordShape.of(CalendarKeys.class);

  /** A calendar, or why there is none. */
  record Found(Optional<BusinessCalendar> calendar, List<Fault> faults) {
    static Found of(BusinessCalendar calendar) {
      return new Found(Optional.of(calendar), List.of());
    }

    static Found fault(Path file, int line, String message) {
      return new Found(Optional.empty(), List.of(new Fault(file, line, message)));
    }
  }

  private final Map<String, Found> own = new HashMap<>();

  Calendars(List<Path> files) {
    Map<String, Path> seen = new HashMap<>();
    for (Path file : files) {
      String name = file.getFileName().toString().replaceFirst("(?i)" + SUFFIX, "");
      Path other = seen.putIfAbsent(name, file);
      String clash = other != null ? other.toString() : "a built-in calendar";
      if (!Form.NAME.fits(name)) {
        own.put(
            name, Found.fault(file, 0, "A calendar's name must be " + Form.NAME.expected() + "."));
      } else if (other != null || Rails.names().contains(name)) {
        String message = "The name %s is also that of %s. Rename the file.";
        own.put(name, Found.fault(file, 0, message.formatted(Names.quote(name), clash)));
      } else {
        own.put(name, read(name, file));
      }
    }
  }

  static boolean isOne(Path file) {
    return file.getFileName().toString().toLowerCase(Locale.ROOT).matches(".*" + SUFFIX);
  }

  List<Fault> faults() {
    return own.values().stream().flatMap(found -> found.faults.stream()).toList();
  }

  /** Empty if nothing has the name. */
  Optional<Found> named(String name) {
    return Optional.ofNullable(own.get(name)).or(() -> Rails.named(name).map(Found::of));
  }

  String unknown(String name) {
    List<String> known =
        Stream.concat(Rails.names().stream(), own.keySet().stream()).distinct().sorted().toList();
    String others =
        "The calendars are %s. Your own goes in NAME.calendar.yaml in the pipelines' folder."
            .formatted(String.join(", ", known));
    return "There is no calendar " + Names.quote(name) + ". " + Names.suggest(name, known, others);
  }

  /** The calendar that a pipeline's keys describe. */
  Found of(CalendarKeys keys, String pipeline, Path file, Place place) {
    String base = keys.base();
    if (base == null) {
      return build(keys, Optional.empty(), "of " + pipeline, file, place);
    }
    Found under =
        named(base).orElseGet(() -> Found.fault(file, place.at("base").line(), unknown(base)));
    return under.calendar.isEmpty() || place.keys().size() <= 1
        ? under
        : build(keys, under.calendar, "of " + pipeline, file, place);
  }

  private static Found read(String name, Path file) {
    Reading reading = new Reading(file, null);
    try {
      Optional<Place> top =
          reading.top(TextFile.read(file, 1), "The calendar", "keys such as base and closed");
      CalendarKeys keys = top.map(SHAPE::bind).orElse(null);
      if (keys != null && reading.faults() == 0) {
        Optional<BusinessCalendar> under = Optional.ofNullable(keys.base()).flatMap(Rails::named);
        if (keys.base() == null || under.isPresent()) {
          return build(keys, under, name, file, top.orElseThrow());
        }
        top.orElseThrow().at("base").mustBe("one of " + String.join(", ", Rails.names()));
      }
    } catch (Reading.Ended pastALimit) {
      // Its fault is among those found.
    }
    return new Found(Optional.empty(), reading.found());
  }

  /** The place may be that of a pipeline which is shared, so its own reading is left alone. */
  private static Found build(
      CalendarKeys keys, Optional<BusinessCalendar> under, String name, Path file, Place place) {
    List<Fault> faults = new ArrayList<>();
    Checked.Review review =
        new Checked.Review() {
          @Override
          public boolean given(String key) {
            return place.keys().contains(key);
          }

          @Override
          public void fault(String message, String... path) {
            if (faults.size() < Reading.MAX_FAULTS) {
              Place at = place.at(path);
              faults.add(new Fault(file, at.line(), at.label() + " " + message));
            }
          }
        };
    BusinessCalendar calendar = keys.over(under.orElse(null), name, review);
    return faults.isEmpty() ? Found.of(calendar) : new Found(Optional.empty(), faults);
  }
}
