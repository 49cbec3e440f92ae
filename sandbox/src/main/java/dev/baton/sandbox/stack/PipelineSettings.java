package dev.baton.sandbox.stack;

import com.google.auth.oauth2.GoogleCredentials;
import com.google.auth.oauth2.IdToken;
import com.google.auth.oauth2.IdTokenProvider;
import dev.baton.activities.http.IdTokens;
import dev.baton.activities.job.Settings;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.core.env.SystemEnvironmentPropertySource;

/**
 * Gives pipelines their {@code ${settings}} and an identity. The values stay out of Spring's
 * environment, where they could also change the worker's own connections.
 *
 * @param service the address of the recording service
 */
record PipelineSettings(Map<String, String> given, Map<String, String> variables, String service)
    implements BeanPostProcessor {
  private static final Pattern ADDRESS = Pattern.compile("(?i)(?:(.*)[._-])?url");

  @Override
  public Object postProcessAfterInitialization(Object bean, String name) {
    if (bean instanceof Settings workers) {
      // The worker is asked first, since it refuses the names that production refuses.
      return (Settings) setting -> workers.find(setting).or(() -> find(setting));
    }
    return bean instanceof IdTokens.Identity ? (IdTokens.Identity) Unsigned::new : bean;
  }

  Optional<String> find(String name) {
    return spelledAnyWay(given, name)
        .or(() -> spelledAnyWay(variables, name))
        .or(() -> recorded(name));
  }

  /** As Spring does, this finds {@code reports.url} also as {@code REPORTS_URL}. */
  private static Optional<String> spelledAnyWay(Map<String, String> values, String name) {
    var source = new SystemEnvironmentPropertySource("values", Map.copyOf(values));
    return Optional.ofNullable(source.getProperty(name))
        .or(() -> Optional.ofNullable(source.getProperty(name.replace("-", ""))))
        .map(String::valueOf);
  }

  private Optional<String> recorded(String name) {
    Matcher address = ADDRESS.matcher(name);
    return address.matches()
        ? Optional.of(address.group(1) == null ? service : service + "/" + address.group(1))
        : Optional.empty();
  }

  /** Issues ID tokens that no real service accepts. */
  private static final class Unsigned extends GoogleCredentials implements IdTokenProvider {
    @Override
    public IdToken idTokenWithAudience(@Nullable String audience, @Nullable List<Option> options)
        throws IOException {
      return IdToken.create(
          part("{\"alg\":\"none\"}")
              + "."
              + part("{\"iss\":\"sandbox\",\"exp\":9999999999}")
              + ".");
    }

    private static String part(String json) {
      return Base64.getUrlEncoder()
          .withoutPadding()
          .encodeToString(json.getBytes(StandardCharsets.UTF_8));
    }
  }
}
