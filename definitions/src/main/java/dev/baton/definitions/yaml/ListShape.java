package dev.baton.definitions.yaml;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Objects;

/** A list, or its only item without the brackets. A repeated item counts once. */
record ListShape(Shape item) implements Shape {
  @Override
  public List<Object> bind(Place place) {
    List<Place> items =
        place.value() instanceof Yaml.Sequence sequence
            ? sequence.items().stream().map(place::item).toList()
            : List.of(place);
    return items.stream().map(item::bind).filter(Objects::nonNull).distinct().toList();
  }

  @Override
  public ObjectNode schema() {
    ObjectNode schema = JsonNodeFactory.instance.objectNode();
    ObjectNode list = Shape.schemaOf("array").set("items", item.schema());
    schema.putArray("anyOf").add(list).add(item.schema());
    return schema;
  }
}
