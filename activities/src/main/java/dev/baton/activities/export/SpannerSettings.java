package dev.baton.activities.export;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The settings under {@code baton.spanner}.
 *
 * @param databases each database's path, by the name that pipelines use for it
 * @param role the database role to read as, under fine-grained access control
 */
public record SpannerSettings(Map<String, String> databases, @Nullable String role) {
  public SpannerSettings(@Nullable Map<String, String> databases, @Nullable String role) {
    this.databases = databases == null ? Map.of() : Map.copyOf(databases);
    this.role = role;
    this.databases.forEach(
        (name, path) -> {
          if (!path.matches("projects/[^/]+/instances/[^/]+/databases/[^/]+")) {
            throw new IllegalArgumentException(
                "Set baton.spanner.databases.%s to projects/P/instances/I/databases/D."
                    .formatted(name));
          }
        });
  }
}
