package dev.baton.definitions.yaml;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.definitions.slot.CatchUp;
import dev.baton.definitions.spec.Form;
import dev.baton.definitions.spec.Key;
import dev.baton.definitions.spec.SqlFile;
import dev.baton.definitions.spec.Template;
import java.math.BigInteger;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The Java types that are written as one piece of text. */
final class Scalars {
  static final Pattern BOOLEAN = Pattern.compile("true|True|TRUE|false|False|FALSE");
  private static final Pattern WHOLE = Pattern.compile("\\d{1,19}");

  private Scalars() {}

  static Optional<Shape> of(Class<?> type, Key key) {
    Shape shape = null;
    if (key.form() == Form.INPUT) {
      shape = formed(Form.INPUT, Scalars::input);
    } else if (type == String.class) {
      shape = text(key.form());
    } else if (type == Template.class) {
      shape = formed(Form.TEXT, (text, place) -> place.context().template(text, place));
    } else if (type == SqlFile.class) {
      shape =
          new ScalarShape(
              "the path of a SQL file",
              (path, place) -> place.context().sqlFile(path, List.of(key.parameters()), place),
              Shape.schemaOf("string"));
    } else if (type == Duration.class) {
      shape = formed(Form.DURATION, (text, place) -> Units.duration(text));
    } else if (type == LocalTime.class) {
      shape = formed(Form.TIME, (text, place) -> Units.time(text));
    } else if (type == LocalDate.class) {
      shape = formed(Form.DATE, (text, place) -> Units.date(text));
    } else if (type == CatchUp.class) {
      shape = formed(Form.CATCH_UP, (text, place) -> catchUp(text));
    } else if (key.form() == Form.BYTES) {
      shape = formed(Form.BYTES, (text, place) -> Units.bytes(text));
    } else if (type == boolean.class) {
      shape =
          new ScalarShape(
              "true or false",
              (text, place) -> BOOLEAN.matcher(text).matches() ? Boolean.valueOf(text) : null,
              Shape.schemaOf("boolean"));
    } else if (type == int.class || type == Integer.class || type == long.class) {
      shape = whole(key, type == long.class);
    } else if (type == ZoneId.class) {
      shape = zone();
    } else if (type.isEnum()) {
      shape = choice(type.getEnumConstants());
    }
    return Optional.ofNullable(shape);
  }

  static Shape text(Form form) {
    return formed(form, (text, place) -> text);
  }

  private static String input(String table, Place place) {
    place.context().template("{{ " + table + " }}", place);
    return table;
  }

  private static Shape formed(Form form, ScalarShape.Parser parser) {
    // An editor takes an unquoted 2 or true for a number or a boolean, where Baton takes text.
    ObjectNode rules = JsonNodeFactory.instance.objectNode();
    var types = rules.putArray("type").add("string");
    if (form.fits("2")) {
      types.add("number");
    }
    if (form.fits("true")) {
      types.add("boolean");
    }
    if (form != Form.TEXT) {
      rules.put("pattern", form.pattern().pattern());
    }
    return new ScalarShape(
        form.expected(),
        (text, place) -> form.fits(text) ? parser.parse(text, place) : null,
        rules,
        List.of(),
        form == Form.SETTING);
  }

  private static @Nullable CatchUp catchUp(String text) {
    if (text.equals("latest")) {
      return CatchUp.LATEST;
    }
    Duration window = Units.duration(text);
    return window == null || window.compareTo(CatchUp.SHORTEST) < 0
        ? null
        : new CatchUp(window, false);
  }

  private static Shape whole(Key key, boolean wide) {
    long max = wide ? key.max() : Math.min(key.max(), Integer.MAX_VALUE);
    ObjectNode rules = Shape.schemaOf("integer").put("minimum", key.min());
    if (max < Long.MAX_VALUE) {
      rules.put("maximum", max);
    }
    return new ScalarShape(
        "a whole number from " + key.min() + (max < Long.MAX_VALUE ? " to " + max : " up"),
        (text, place) -> {
          if (!WHOLE.matcher(text).matches() || new BigInteger(text).bitLength() >= Long.SIZE) {
            return null;
          }
          long value = Long.parseLong(text);
          if (value < key.min() || value > max) {
            return null;
          }
          return wide ? (Object) value : (Object) (int) value;
        },
        rules);
  }

  /** Only the zone database's names: Temporal's schedules take no other. */
  private static Shape zone() {
    Set<String> zones = new TreeSet<>(ZoneId.getAvailableZoneIds());
    return new ScalarShape(
        "a time zone such as Asia/Tokyo or UTC",
        (text, place) -> zones.contains(text) ? ZoneId.of(text) : null,
        Shape.schemaOf("string"),
        zones,
        false);
  }

  private static Shape choice(Object[] constants) {
    Map<String, Object> byName = new LinkedHashMap<>();
    ObjectNode rules = JsonNodeFactory.instance.objectNode();
    for (Object constant : constants) {
      String lower = constant.toString().toLowerCase(Locale.ROOT);
      byName.put(lower, constant);
      rules.withArrayProperty("enum").add(lower).add(constant.toString());
    }
    return new ScalarShape(
        "one of " + String.join(", ", byName.keySet()),
        (text, place) -> byName.get(text.toLowerCase(Locale.ROOT)),
        rules,
        byName.keySet(),
        false);
  }
}
