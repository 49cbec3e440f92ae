package dev.baton.definitions.yaml;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A mapping, or just the value of its first key. */
record ShortShape(RecordShape<?> whole) implements Shape {
  @Override
  public @Nullable Object bind(Place place) {
    if (place.value() instanceof Yaml.Mapping) {
      return whole.bind(place);
    }
    Yaml.Entry only = new Yaml.Entry(place.line(), place.value());
    return whole.bind(place.item(new Yaml.Mapping(place.line(), Map.of(firstKey(), only))));
  }

  @Override
  public ObjectNode schema() {
    ObjectNode mapping = whole.schema();
    ObjectNode schema = JsonNodeFactory.instance.objectNode();
    schema.putArray("anyOf").add(mapping.path("properties").path(firstKey())).add(mapping);
    return schema;
  }

  private String firstKey() {
    return whole.keys().get(0);
  }
}
