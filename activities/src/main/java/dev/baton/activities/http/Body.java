package dev.baton.activities.http;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.baton.activities.job.JobFailure;
import dev.baton.definitions.spec.Template;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** A request's body, with each value escaped as its content type needs. */
record Body(String contentType, String text) {
  private static final String JSON = "application/json";
  private static final String FORM = "application/x-www-form-urlencoded";
  private static final ObjectMapper MAPPER =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
  private static final Pattern JSON_LITERAL =
      Pattern.compile("true|false|null|-?(0|[1-9]\\d*)(\\.\\d+)?");

  static Body of(JsonNode written, @Nullable String contentType, Values values) {
    if (contentType == null) {
      return written.isTextual()
          ? untyped(Template.of(written.asText()), values)
          : new Body(JSON, filled(written, values).toString());
    }
    String type = StringUtils.substringBefore(contentType, ';').strip().toLowerCase(Locale.ROOT);
    String text;
    if (written.isTextual()) {
      text = typed(written.asText(), type, values);
    } else {
      JsonNode filled = filled(written, values);
      text = type.equals(FORM) ? form(filled) : filled.toString();
    }
    if (contentType.matches("(?i).*charset=(?!\"?utf-?8).*")
        && !US_ASCII.newEncoder().canEncode(text)) {
      throw JobFailure.halt(
          "The body is sent as UTF-8, but Content-Type names another charset. Make it utf-8.");
    }
    return new Body(contentType, text);
  }

  private static String typed(String source, String type, Values values) {
    if (type.equals(FORM)) {
      // The line break that ends a YAML block would become part of the last field.
      return values.fill(Template.of(source.strip()), (before, v) -> URLEncoder.encode(v, UTF_8));
    }
    Values.Escape other = type.endsWith("xml") ? Body::inXml : Values.Escape.NONE;
    return values.fill(Template.of(source), type.contains("json") ? Body::inJson : other);
  }

  private static Body untyped(Template template, Values values) {
    String json = values.fill(template, Body::inJson);
    if (json.matches("(?s)\\s*[{\\[].*") && isJson(json)) {
      return new Body(JSON, json);
    }
    if (json.matches("(?s)\\s*(\\[\\s*)?\\{.*")) {
      throw JobFailure.halt(
          "The body starts like JSON but is not valid JSON. Write it as a YAML mapping, or set the"
              + " header Content-Type to send it as it is.");
    }
    return new Body("text/plain; charset=utf-8", values.fill(template, Values.Escape.NONE));
  }

  private static boolean isJson(String text) {
    try {
      MAPPER.readTree(text);
      return true;
    } catch (JsonProcessingException e) {
      return false;
    }
  }

  private static JsonNode filled(JsonNode node, Values values) {
    if (node.isObject()) {
      ObjectNode object = MAPPER.createObjectNode();
      node.forEachEntry((key, value) -> object.set(plain(key, values), filled(value, values)));
      return object;
    }
    if (node.isArray()) {
      ArrayNode array = MAPPER.createArrayNode();
      node.forEach(item -> array.add(filled(item, values)));
      return array;
    }
    return node.isTextual() ? TextNode.valueOf(plain(node.asText(), values)) : node;
  }

  private static String plain(String source, Values values) {
    return values.fill(Template.of(source), Values.Escape.NONE);
  }

  private static String form(JsonNode fields) {
    StringJoiner form = new StringJoiner("&");
    if (!fields.isObject()) {
      throw notAForm();
    }
    for (var field : fields.properties()) {
      JsonNode given = field.getValue();
      for (JsonNode value : given.isArray() ? given : List.of(given)) {
        if (value.isContainerNode()) {
          throw notAForm();
        }
        String text = value.isNull() ? "" : value.asText();
        form.add(URLEncoder.encode(field.getKey(), UTF_8) + "=" + URLEncoder.encode(text, UTF_8));
      }
    }
    return form.toString();
  }

  private static JobFailure notAForm() {
    return JobFailure.halt(
        "A form body must map names to plain values or lists of them. Flatten it, or remove the"
            + " header Content-Type to send JSON.");
  }

  /** Outside quotes a value is one JSON value, so that it cannot add fields. */
  private static String inJson(String before, String value) {
    String quoted = TextNode.valueOf(value).toString();
    if (StringUtils.countMatches(before.replaceAll("\\\\.", ""), '"') % 2 == 1) {
      return quoted.substring(1, quoted.length() - 1);
    }
    return JSON_LITERAL.matcher(value).matches() ? value : quoted;
  }

  private static String inXml(String before, String value) {
    return before.lastIndexOf("<![CDATA[") > before.lastIndexOf("]]>")
        ? value.replace("]]>", "]]]]><![CDATA[>")
        : StringEscapeUtils.escapeXml10(value);
  }
}
