package dev.baton.activities.job;

import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** The worker's settings, which {@code ${name}} reads. Their values are never stored or shown. */
@FunctionalInterface
public interface Settings {
  Optional<String> find(String name);

  /** Without the line break that ends a secret's file. The job halts if it is not set. */
  default String require(String name) {
    return find(name)
        .map(value -> StringUtils.stripEnd(value, "\r\n"))
        .orElseThrow(
            () ->
                JobFailure.halt(
                    "The worker has no setting \"%s\". Set it, then start the run again."
                        .formatted(name)));
  }
}
