package dev.baton.workers;

import java.util.Arrays;
import org.springframework.boot.Banner;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.annotation.Import;

/**
 * {@code baton worker}: connects to Temporal through its starter, and works until it is stopped.
 */
@EnableAutoConfiguration
@Import(Wiring.class)
public class Worker {
  public static void main(String[] args) {
    run(args);
  }

  /**
   * Starts a worker that also has the beans of these Spring configurations, and returns once it is
   * taking work.
   *
   * @param args settings, such as {@code --baton.roles=conductors}
   */
  public static ConfigurableApplicationContext run(String[] args, Class<?>... configurations) {
    String[] settings = Arrays.stream(args).dropWhile("worker"::equals).toArray(String[]::new);
    return application(Worker.class, GoogleClients.class).sources(configurations).run(settings);
  }

  /** An application of these classes, with Baton's default settings beneath the user's. */
  public static SpringApplicationBuilder application(Class<?>... sources) {
    return new SpringApplicationBuilder(sources)
        .bannerMode(Banner.Mode.OFF)
        .properties("spring.config.import=classpath:baton-defaults.yaml");
  }
}
