package dev.baton.definitions.spec;

import java.time.Duration;
import java.util.Arrays;
import java.util.Locale;

/** The job kinds. A kind's key is its YAML key and its activity type. */
public enum Kind {
  EXPORT(ExportSpec.class, Duration.ofHours(2), true),
  SQL(SqlSpec.class, Duration.ofHours(1), false),
  HTTP(HttpSpec.class, Duration.ofMinutes(10), false),
  CUSTOM(CustomSpec.class, Duration.ofMinutes(10), false),
  RECEIVE(ReceiveSpec.class, Duration.ofHours(1), false),
  COMPILE(CompileSpec.class, Duration.ofHours(1), false),
  FILE(FileSpec.class, Duration.ofHours(1), false),
  SEND(SendSpec.class, Duration.ofHours(1), false);

  private final Class<? extends JobSpec> specType;
  private final Duration defaultTimeout;
  private final boolean sharded;

  Kind(Class<? extends JobSpec> specType, Duration defaultTimeout, boolean sharded) {
    this.specType = specType;
    this.defaultTimeout = defaultTimeout;
    this.sharded = sharded;
  }

  public static Kind of(JobSpec spec) {
    return Arrays.stream(values()).filter(k -> k.specType.isInstance(spec)).findAny().orElseThrow();
  }

  public static Kind ofKey(String key) {
    return valueOf(key.toUpperCase(Locale.ROOT));
  }

  public String key() {
    return name().toLowerCase(Locale.ROOT);
  }

  public Class<? extends JobSpec> specType() {
    return specType;
  }

  public Duration defaultTimeout() {
    return defaultTimeout;
  }

  /** Whether its work is spread over workers, by a child workflow. */
  public boolean sharded() {
    return sharded;
  }
}
