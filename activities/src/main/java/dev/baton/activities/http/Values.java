package dev.baton.activities.http;

import dev.baton.activities.job.Settings;
import dev.baton.definitions.spec.Template;
import java.util.List;
import java.util.function.UnaryOperator;

/** Fills the templates of one attempt. What it puts in is never read as a template again. */
final class Values {
  /** How a value is written after the text so far. */
  @FunctionalInterface
  interface Escape {
    Escape NONE = (before, value) -> value;

    String apply(String before, String value);

    /** Whether the value here says where the service is, and so is no secret. */
    default boolean isAddress(String before) {
      return false;
    }
  }

  private final Settings settings;
  private final UnaryOperator<String> runValues;
  private boolean secret;

  Values(Settings settings, UnaryOperator<String> runValues) {
    this.settings = settings;
    this.runValues = runValues;
  }

  String fill(Template template, Escape escape) {
    return fill("", template.parts(), escape);
  }

  String fill(String start, List<Template.Part> parts, Escape escape) {
    StringBuilder text = new StringBuilder(start);
    for (Template.Part part : parts) {
      if (part instanceof Template.Text written) {
        text.append(written.text());
      } else if (part instanceof Template.Value value) {
        text.append(escape.apply(text.toString(), runValues.apply(value.name())));
      } else if (part instanceof Template.Setting setting) {
        secret |= !escape.isAddress(text.toString());
        text.append(escape.apply(text.toString(), setting(setting.name())));
      }
    }
    return text.toString();
  }

  String setting(String name) {
    return settings.require(name);
  }

  /** Whether a setting has been filled in as more than the service's address. */
  boolean maybeSecret() {
    return secret;
  }
}
