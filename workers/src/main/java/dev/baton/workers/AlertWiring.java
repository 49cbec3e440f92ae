package dev.baton.workers;

import static java.util.stream.Collectors.joining;

import dev.baton.activities.alert.AlertSettings;
import dev.baton.activities.alert.Courier;
import dev.baton.activities.alert.Routing;
import dev.baton.ledger.Ledger;
import dev.baton.workflows.Refusal;
import java.time.Clock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.BeanRegistrar;
import org.springframework.beans.factory.BeanRegistry;
import org.springframework.beans.factory.InitializingBean;
import org.springframework.boot.context.properties.bind.BindException;
import org.springframework.boot.context.properties.bind.BindHandler;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.bind.UnboundConfigurationPropertiesException;
import org.springframework.boot.context.properties.bind.handler.NoUnboundElementsBindHandler;
import org.springframework.boot.context.properties.source.UnboundElementsSourceFilter;
import org.springframework.core.env.Environment;

/** A courier for each channel, so that each has a thread of its own. */
class AlertWiring implements BeanRegistrar {
  private static final Logger LOG = LoggerFactory.getLogger(AlertWiring.class);

  @Override
  public void register(BeanRegistry registry, Environment environment) {
    Routing routing =
        new Routing(
            settings(environment), environment.getProperty("spring.temporal.namespace", "default"));
    routing.gap().ifPresent(LOG::warn);
    for (String channel : routing.channels()) {
      registry.registerBean(
          "courier." + channel,
          Courier.class,
          bean ->
              bean.supplier(
                  beans ->
                      routing.courier(
                          channel, beans.bean(Ledger.class).outbox(), beans.bean(Clock.class))));
    }
    registry.registerBean(
        "formerChannels",
        InitializingBean.class,
        bean ->
            bean.supplier(
                beans ->
                    () -> beans.bean(Ledger.class).outbox().forgetChannelsBut(routing.channels())));
  }

  /** A mistyped key would drop pages, so it is refused. Spring's own report would quote secrets. */
  private static AlertSettings settings(Environment environment) {
    try {
      return Binder.get(environment)
          .bindOrCreate(
              "baton.alerts",
              Bindable.of(AlertSettings.class),
              new NoUnboundElementsBindHandler(
                  BindHandler.DEFAULT, new UnboundElementsSourceFilter()));
    } catch (BindException e) {
      String problem =
          e.getCause() instanceof UnboundConfigurationPropertiesException unknown
              ? unknown.getUnboundProperties().stream()
                  .map(property -> property.getName().toString())
                  .collect(joining(", ", "There is no setting ", "."))
              : e.getName() + " has a value that it cannot take.";
      throw new Refusal(problem + " See docs/alerts.md.");
    }
  }
}
