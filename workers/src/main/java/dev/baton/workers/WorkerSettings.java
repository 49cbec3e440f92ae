package dev.baton.workers;

import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;

/**
 * The settings directly under {@code baton}.
 *
 * @param pipelines the folder of YAML and SQL
 * @param roles which task queues this process serves
 * @param jobSlots how many jobs, other than exports, it runs at once
 * @param exportSlots how many shards of exports it runs at once
 * @param drain how long running jobs may go on after it is told to stop
 * @param ticking whether it does its periodic work, such as delivering alerts, by itself
 */
@ConfigurationProperties("baton")
public record WorkerSettings(
    @DefaultValue("pipelines") Path pipelines,
    @DefaultValue({"conductors", "exports"}) Set<Role> roles,
    @DefaultValue("1000") int jobSlots,
    @DefaultValue("8") int exportSlots,
    @DefaultValue("10") int ledgerConnections,
    @DefaultValue("15s") Duration drain,
    @DefaultValue("true") boolean ticking) {

  /** A share of the work that can have processes of its own. */
  public enum Role {
    /** The conductors, and every job but exports. */
    CONDUCTORS,
    EXPORTS
  }
}
