package dev.baton.workers;

import dev.baton.activities.job.JobFailure;
import dev.baton.activities.job.Settings;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.springframework.core.env.Environment;

/** The worker's Spring settings as pipelines see them: all but Baton's own connections. */
record EnvironmentSettings(Environment environment) implements Settings {
  private static final List<String> PRIVATE =
      List.of(
          "baton_ledger", "baton_alerts", "baton_partners", "baton_watch", "spring_", "temporal_");

  @Override
  public Optional<String> find(String name) {
    // Spring finds one setting under several spellings.
    String spelling = name.toLowerCase(Locale.ROOT).replaceAll("[.-]", "_");
    if (PRIVATE.stream().anyMatch(spelling::startsWith)) {
      throw JobFailure.halt(
          "The setting " + name + " is the worker's own, and a pipeline cannot read it.");
    }
    try {
      return Optional.ofNullable(environment.getProperty(name));
    } catch (IllegalArgumentException quotesTheValue) {
      throw JobFailure.halt(
          ("The worker's setting \"%s\" holds a ${...} that is not set. Set what it refers to,"
                  + " then start the run again.")
              .formatted(name));
    }
  }
}
