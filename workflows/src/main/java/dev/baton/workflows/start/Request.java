package dev.baton.workflows.start;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.workflows.Refusal;
import dev.baton.workflows.RunId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The input of {@link RunPipeline}. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Request(String pipeline, @Nullable String at, List<String> redo, List<String> only) {
  private static final List<String> KEYS = List.of("pipeline", "at", "redo", "only");
  private static final int LONGEST_TEXT = 200;
  private static final String WHAT_TO_TYPE =
      " Type one JSON object, such as {\"pipeline\": \"nightly\", \"at\": \"2027-01-04\"}."
          + " Only \"pipeline\" is required; \"redo\" or \"only\" may list jobs.";

  public Request {
    redo = List.copyOf(redo);
    only = List.copyOf(only);
  }

  public static Request of(String pipeline, @Nullable String at) {
    return new Request(pipeline, at, List.of(), List.of());
  }

  /** The request that does whatever is not done yet in a run. */
  public static Request toRecover(RunId run) {
    return of(run.pipeline(), run.slot());
  }

  /** Reads what a person typed, and refuses anything that it would have to guess at. */
  public static Request parse(@Nullable JsonNode input) {
    if (input == null || !input.isObject()) {
      throw refusal(
          input == null || input.isNull()
              ? "There is no input."
              : "The input is not a JSON object.");
    }
    for (Map.Entry<String, JsonNode> field : input.properties()) {
      if (!KEYS.contains(field.getKey())) {
        throw refusal(
            "\"" + shortText("A key", field.getKey()) + "\" is not one of the keys " + KEYS + ".");
      }
    }
    JsonNode pipeline = input.path("pipeline");
    if (!pipeline.isTextual() || pipeline.asText().isBlank()) {
      throw refusal("\"pipeline\" must be a pipeline's name.");
    }
    Request request =
        new Request(
            shortText("\"pipeline\"", pipeline.asText()),
            at(input.path("at")),
            names("redo", input.path("redo")),
            names("only", input.path("only")));
    if (!request.redo.isEmpty() && !request.only.isEmpty()) {
      throw new Refusal(
          "Give \"redo\" or \"only\", not both: \"redo\" does jobs again with all that depends on"
              + " them, and \"only\" does just the jobs named.");
    }
    return request;
  }

  /** As a person would type it into the Temporal UI. */
  public String toJson() {
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("pipeline", pipeline);
    if (at != null) {
      json.put("at", at);
    }
    redo.forEach(name -> json.withArrayProperty("redo").add(name));
    only.forEach(name -> json.withArrayProperty("only").add(name));
    return json.toString();
  }

  private static @Nullable String at(JsonNode at) {
    if (at.isMissingNode() || at.isNull()) {
      return null;
    }
    if (at.isNumber() && Double.isFinite(at.doubleValue())) {
      return shortText("\"at\"", at.decimalValue().stripTrailingZeros().toPlainString());
    }
    // An empty text is most often a script's unset variable, so it does not mean the latest slot.
    if (!at.isTextual() || at.asText().isBlank()) {
      throw refusal("\"at\" must be a date, a time, Unix seconds or \"now\".");
    }
    return shortText("\"at\"", at.asText());
  }

  private static List<String> names(String key, JsonNode value) {
    List<String> names = new ArrayList<>();
    if (value.isMissingNode() || value.isNull()) {
      return names;
    }
    for (JsonNode name : value.isArray() ? value : List.of(value)) {
      if (!name.isTextual() || name.asText().isBlank()) {
        throw refusal("\"" + key + "\" must be a list of names, such as [\"daily_activity\"].");
      }
      names.add(shortText("A name in \"" + key + "\"", name.asText()));
    }
    return names;
  }

  private static String shortText(String what, String text) {
    if (text.length() > LONGEST_TEXT) {
      throw refusal(what + " is longer than " + LONGEST_TEXT + " characters.");
    }
    return text.strip();
  }

  private static Refusal refusal(String fault) {
    return new Refusal(fault + WHAT_TO_TYPE);
  }
}
