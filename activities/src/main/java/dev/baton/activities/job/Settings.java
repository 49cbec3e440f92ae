package dev.baton.activities.job;

import java.util.Optional;

/** The worker's settings, which {@code ${name}} reads. Their values are never stored or shown. */
@FunctionalInterface
public interface Settings {
  Optional<String> find(String name);
}
