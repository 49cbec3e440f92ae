package dev.baton.definitions.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Text, or a mapping or list of anything, as JSON. Each string and key in it is a template. */
record JsonShape() implements Shape {
  private static final JsonNodeFactory JSON = JsonNodeFactory.instance;

  /** Only what JSON calls a number: YAML would make 7 of the postcode 007. */
  private static final Pattern NUMBER =
      Pattern.compile("-?(?:0|[1-9]\\d{0,399})(\\.\\d{1,400})?([eE][+-]?\\d{1,3})?");

  @Override
  public @Nullable JsonNode bind(Place place) {
    if (!(place.value() instanceof Yaml.Scalar scalar)) {
      return json(place);
    }
    if (scalar.isNull()) {
      place.mustBe("text, a mapping or a list");
      return null;
    }
    return text(scalar, place);
  }

  @Override
  public ObjectNode schema() {
    ObjectNode schema = JSON.objectNode();
    schema.set("not", Shape.schemaOf("null"));
    return schema;
  }

  private static JsonNode json(Place place) {
    if (place.value() instanceof Yaml.Scalar scalar) {
      JsonNode typed = typed(scalar);
      return typed != null ? typed : text(scalar, place);
    }
    if (place.value() instanceof Yaml.Sequence sequence) {
      ArrayNode array = JSON.arrayNode();
      sequence.items().forEach(item -> array.add(json(place.item(item))));
      return array;
    }
    ObjectNode object = JSON.objectNode();
    for (String key : place.keys()) {
      place.context().template(key, place.at(key));
      object.set(key, json(place.at(key)));
    }
    return object;
  }

  private static JsonNode text(Yaml.Scalar scalar, Place place) {
    return JSON.textNode(place.context().template(scalar.text(), place).source());
  }

  /** The scalar as JSON's null, boolean or number, if it is written as one. */
  static @Nullable JsonNode typed(Yaml.Scalar scalar) {
    if (!scalar.plain()) {
      return null;
    }
    if (scalar.isNull()) {
      return JSON.nullNode();
    }
    if (Scalars.BOOLEAN.matcher(scalar.text()).matches()) {
      return JSON.booleanNode(Boolean.parseBoolean(scalar.text()));
    }
    var number = NUMBER.matcher(scalar.text());
    if (!number.matches()) {
      return null;
    }
    if (number.group(1) != null || number.group(2) != null) {
      return DecimalNode.valueOf(new BigDecimal(scalar.text()));
    }
    // The narrowest node, as Jackson reads it back, so that a stored spec equals the loaded one.
    BigInteger whole = new BigInteger(scalar.text());
    if (whole.bitLength() < Integer.SIZE) {
      return JSON.numberNode(whole.intValue());
    }
    return whole.bitLength() < Long.SIZE
        ? JSON.numberNode(whole.longValue())
        : JSON.numberNode(whole);
  }
}
