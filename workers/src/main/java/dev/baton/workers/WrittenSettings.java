package dev.baton.workers;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.activities.partner.setting.Section;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.source.ConfigurationProperty;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName.Form;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.context.properties.source.IterableConfigurationPropertySource;
import org.springframework.boot.origin.Origin;
import org.springframework.boot.origin.OriginLookup;
import org.springframework.boot.origin.PropertySourceOrigin;
import org.springframework.boot.origin.TextResourceOrigin;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.PropertySource;
import org.springframework.util.PropertyPlaceholderHelper;

/**
 * Settings as the text that was written. Spring's YAML reads the routing number 021000021 as octal
 * and the country NO as false, so whatever it did not leave as text is read again from its file.
 */
record WrittenSettings(ConfigurableEnvironment environment, List<String> faults) {
  private static final PropertyPlaceholderHelper PLACEHOLDERS =
      new PropertyPlaceholderHelper("${", "}", ":", '\\', false);

  /** A plain scalar, after any anchor or tag. */
  private static final Pattern SCALAR = Pattern.compile("(?:[&!]\\S*\\s+)*([^\\s,\\]}]+)");

  /** By the name that follows the prefix, then by the rest. A list's items are lines. */
  Map<String, Map<String, String>> groupsUnder(String prefix) {
    var root = ConfigurationPropertyName.of(prefix);
    int depth = root.getNumberOfElements();
    Map<String, String> spellings = new HashMap<>();
    Map<String, Map<String, String>> groups = new HashMap<>();
    for (var source : ConfigurationPropertySources.get(environment)) {
      if (source instanceof IterableConfigurationPropertySource all) {
        Map<List<String>, String> own = new LinkedHashMap<>();
        for (ConfigurationPropertyName name : all.filter(root::isAncestorOf)) {
          ConfigurationProperty property = all.getConfigurationProperty(name);
          if (property != null) {
            String group = name.getElement(depth, Form.ORIGINAL);
            // An environment variable has neither case nor underscores: any other spelling wins.
            spellings.merge(
                Section.plain(group), group, (a, b) -> a.equals(Section.plain(a)) ? b : a);
            own.merge(
                List.of(Section.plain(group), rest(name, depth + 1)),
                resolve(property),
                (a, b) -> a + "\n" + b);
          }
        }
        own.forEach((key, value) -> add(groups, key.get(0), key.get(1), value));
      }
    }
    Map<String, Map<String, String>> named = new HashMap<>();
    groups.forEach((group, keys) -> named.put(spellings.getOrDefault(group, group), keys));
    return named;
  }

  /** The first source to give a key wins, in whatever spelling. */
  private static void add(
      Map<String, Map<String, String>> groups, String group, String key, String value) {
    Map<String, String> keys = groups.computeIfAbsent(group, name -> new HashMap<>());
    if (keys.keySet().stream().map(Section::plain).noneMatch(Section.plain(key)::equals)) {
      keys.put(key, value);
    }
  }

  private static String rest(ConfigurationPropertyName name, int from) {
    StringJoiner key = new StringJoiner(".");
    for (int i = from; i < name.getNumberOfElements(); i++) {
      if (!name.isNumericIndex(i)) {
        key.add(name.getElement(i, Form.ORIGINAL));
      }
    }
    return key.toString();
  }

  private String resolve(ConfigurationProperty property) {
    String text = written(property.getValue(), property.getOrigin());
    try {
      return PLACEHOLDERS.replacePlaceholders(text, this::lookUp);
    } catch (IllegalArgumentException quotesTheValue) {
      faults.add(property.getName() + " holds a ${...} that is not set.");
      return "";
    }
  }

  private @Nullable String lookUp(String key) {
    for (PropertySource<?> source : environment.getPropertySources()) {
      Object value = source.getProperty(key);
      if (value != null) {
        return written(value, OriginLookup.getOrigin(source, key));
      }
    }
    return null;
  }

  private static String written(Object value, @Nullable Origin origin) {
    if (origin instanceof PropertySourceOrigin wrapper) {
      return written(value, wrapper.getOrigin());
    }
    if (!(value instanceof Number || value instanceof Boolean)
        || !(origin instanceof TextResourceOrigin file)
        || file.getResource() == null
        || file.getLocation() == null) {
      return value.toString();
    }
    try {
      List<String> lines = file.getResource().getContentAsString(UTF_8).lines().toList();
      String from = String.join("\n", lines.subList(file.getLocation().getLine(), lines.size()));
      int column = from.offsetByCodePoints(0, file.getLocation().getColumn());
      return SCALAR.matcher(from.substring(column)).results().findFirst().orElseThrow().group(1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
