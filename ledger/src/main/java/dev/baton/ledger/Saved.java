package dev.baton.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.baton.definitions.spec.Names;
import dev.baton.workflows.Refusal;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A savepoint's value, which may be null. Jackson's own errors quote it, so they are dropped. */
public record Saved(String label, String json) {
  public static final int MAX_BYTES = 4 << 20;

  private static final ObjectMapper MAPPER =
      JsonMapper.builder()
          .addModule(new JavaTimeModule())
          .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
          .enable(SerializationFeature.WRITE_DATES_WITH_ZONE_ID)
          .disable(DeserializationFeature.ADJUST_DATES_TO_CONTEXT_TIME_ZONE)
          // A component that a record has gained since must not come back as 0.
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
          .build();

  /**
   * @throws Refusal if it is too large, or a retry would get something else back
   */
  public static <T> Saved of(String label, @Nullable T value, Class<T> type) {
    try {
      byte[] bytes = MAPPER.writeValueAsString(value).getBytes(UTF_8);
      if (bytes.length > MAX_BYTES) {
        throw refusal(
            label,
            "is past the limit of 4 MiB as JSON. Keep the data elsewhere, and its name here");
      }
      String json = new String(bytes, UTF_8);
      if (Objects.deepEquals(value, MAPPER.readValue(json, type))) {
        return new Saved(label, json);
      }
      throw unfit(label, type);
    } catch (IOException e) {
      throw unfit(label, type);
    }
  }

  /**
   * @throws Refusal if the code that stored it had another type in mind
   */
  public <T> T as(Class<T> type) {
    try {
      return MAPPER.readValue(json, type);
    } catch (IOException e) {
      throw refusal(
          label,
          "was stored as another type than today's "
              + type.getTypeName()
              + ". Go back to that type, or give it a new label to run its block again");
    }
  }

  private static Refusal unfit(String label, Class<?> type) {
    return refusal(
        label,
        "is a "
            + type.getTypeName()
            + " that would not come back equal from JSON. Its block has run, and nothing is stored."
            + " Return text, a number, an array or a record, and put lists and maps in a record");
  }

  private static Refusal refusal(String label, String fault) {
    return new Refusal("The value of the savepoint " + Names.quote(label) + " " + fault + ".");
  }
}
