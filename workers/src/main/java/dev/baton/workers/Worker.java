package dev.baton.workers;

import java.util.Arrays;
import org.springframework.boot.Banner;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.boot.builder.SpringApplicationBuilder;
import org.springframework.context.annotation.Import;

/**
 * {@code baton worker}: connects to Temporal through its starter, and works until it is stopped.
 */
@EnableAutoConfiguration
@Import(Wiring.class)
public class Worker {
  public static void main(String[] args) {
    String[] settings = Arrays.stream(args).dropWhile("worker"::equals).toArray(String[]::new);
    application(Worker.class, GoogleClients.class).run(settings);
  }

  /** An application of these classes, with Baton's default settings beneath the user's. */
  public static SpringApplicationBuilder application(Class<?>... sources) {
    return new SpringApplicationBuilder(sources)
        .bannerMode(Banner.Mode.OFF)
        .properties("spring.config.import=classpath:baton-defaults.yaml");
  }
}
