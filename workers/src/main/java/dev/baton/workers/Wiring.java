package dev.baton.workers;

import com.zaxxer.hikari.HikariDataSource;
import dev.baton.activities.custom.CustomJob;
import dev.baton.activities.decision.DecisionDesk;
import dev.baton.activities.job.AttemptListener;
import dev.baton.activities.job.JobActivity;
import dev.baton.activities.job.JobKind;
import dev.baton.activities.job.Kinds;
import dev.baton.activities.job.Settings;
import dev.baton.activities.run.RunDesk;
import dev.baton.activities.tick.Periodic;
import dev.baton.definitions.PipelineFolder;
import dev.baton.ledger.KeepAlive;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.LedgerSettings;
import io.temporal.client.WorkflowClient;
import java.time.Clock;
import javax.sql.DataSource;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.context.annotation.Import;
import org.springframework.core.env.Environment;

/** All of a worker but its clients of Temporal and Google. The sandbox runs this same wiring. */
@Configuration(proxyBeanMethods = false)
@EnableConfigurationProperties(WorkerSettings.class)
@Import({
  AlertWiring.class,
  BigQueryWiring.class,
  CompileWiring.class,
  CustomWiring.class,
  ExportWiring.class,
  FileWiring.class,
  HousekeepingWiring.class,
  HttpWiring.class,
  ScheduleWiring.class,
  PartnerWiring.class,
  ReceiveWiring.class,
  WatchWiring.class
})
public class Wiring {
  @Bean
  @ConditionalOnMissingBean
  Clock clock() {
    return Clock.systemUTC();
  }

  @Bean
  HikariDataSource ledgerConnections(Environment environment, WorkerSettings settings) {
    HikariDataSource pool = new HikariDataSource();
    pool.setPoolName("ledger");
    pool.setDataSource(
        Binder.get(environment).bindOrCreate("baton.ledger", LedgerSettings.class).dataSource());
    // A migration takes two at once.
    pool.setMaximumPoolSize(Math.max(2, settings.ledgerConnections()));
    pool.setMinimumIdle(2);
    pool.setConnectionInitSql(KeepAlive.ON_THE_SERVER);
    // Well inside the time that the conductors give their bookkeeping.
    pool.setConnectionTimeout(10_000);
    return pool;
  }

  @Bean
  Ledger ledger(DataSource connections, Clock clock) {
    Ledger ledger = new Ledger(connections, clock);
    ledger.migrate();
    return ledger;
  }

  @Bean
  PipelineFolder pipelines(WorkerSettings settings) {
    return new PipelineFolder(settings.pipelines());
  }

  @Bean
  Settings jobSettings(Environment environment) {
    return new EnvironmentSettings(environment);
  }

  @Bean
  Kinds kinds(ObjectProvider<JobKind<?>> beans) {
    // A custom job is reached by its name, through its kind's one bean.
    return new Kinds(beans.orderedStream().filter(bean -> !(bean instanceof CustomJob)).toList());
  }

  @Bean
  RunDesk runDesk(PipelineFolder pipelines, Ledger ledger, Kinds kinds, WorkflowClient temporal) {
    return new RunDesk(pipelines, ledger, kinds, temporal);
  }

  @Bean
  Ticker ticker(ObjectProvider<Periodic> beans, Clock clock, WorkerSettings settings) {
    return new Ticker(beans.orderedStream().toList(), clock, settings.ticking());
  }

  @Bean
  TaskQueues taskQueues(
      WorkflowClient temporal,
      WorkerSettings settings,
      RunDesk desk,
      DecisionDesk decisions,
      Ledger ledger,
      Kinds kinds,
      Clock clock,
      AttemptListener listener) {
    return new TaskQueues(
        temporal,
        settings,
        desk,
        decisions,
        new JobActivity(ledger, kinds, clock, temporal.getOptions().getIdentity(), listener));
  }
}
