package dev.baton.definitions.spec;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonInclude.Include;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;

/** Specs as the ledger stores them. */
public final class Specs {
  private static final JsonMapper JSON =
      JsonMapper.builder()
          .addModule(new JavaTimeModule())
          .defaultPropertyInclusion(JsonInclude.Value.construct(Include.NON_NULL, Include.ALWAYS))
          .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
          // A number in a request's body must arrive with the digits that were written.
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private Specs() {}

  /** The same spec always gives the same text, so the text can be compared and hashed. */
  public static String toJson(JobSpec spec) {
    try {
      return JSON.writeValueAsString(spec);
    } catch (JsonProcessingException e) {
      throw new IllegalStateException("A " + Kind.of(spec).key() + " spec cannot be stored.", e);
    }
  }

  /** Refuses a key that this version does not know, rather than run the job without it. */
  public static JobSpec fromJson(Kind kind, String json) {
    try {
      return JSON.readValue(json, kind.specType());
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(
          "The stored " + kind.key() + " spec cannot be read by this version of Baton.", e);
    }
  }
}
