package dev.baton.definitions.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.definitions.spec.Form;
import dev.baton.definitions.spec.Key;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How one Java type is written in YAML. */
public interface Shape {
  /** The value, or null after a fault. */
  @Nullable Object bind(Place place);

  ObjectNode schema();

  static ObjectNode schemaOf(String type) {
    return JsonNodeFactory.instance.objectNode().put("type", type);
  }

  static Shape of(Type type, Key key) {
    if (type instanceof ParameterizedType generic) {
      Type[] arguments = generic.getActualTypeArguments();
      if (generic.getRawType() == List.class) {
        return new ListShape(of(arguments[0], key));
      }
      Shape values = arguments[1] == String.class ? Scalars.text(Form.TEXT) : of(arguments[1], key);
      return new MapShape(key.form(), values, key.max());
    }
    Class<?> plain = (Class<?>) type;
    if (plain == JsonNode.class) {
      return new JsonShape();
    }
    if (key.orFirstKey()) {
      return new ShortShape(RecordShape.of(plain));
    }
    return Scalars.of(plain, key).orElseGet(() -> RecordShape.of(plain));
  }
}
