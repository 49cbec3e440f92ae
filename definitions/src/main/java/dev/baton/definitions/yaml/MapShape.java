package dev.baton.definitions.yaml;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.definitions.spec.Form;
import dev.baton.definitions.spec.Names;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/** A mapping whose keys the user chooses. */
record MapShape(Form keys, Shape values, long max) implements Shape {
  @Override
  public Map<String, Object> bind(Place place) {
    Map<String, Object> map = new LinkedHashMap<>();
    if (place.requireMapping("names to values") && place.keys().size() > max) {
      place.fault("is past the limit of " + max + " entries.");
    }
    for (String key : place.keys()) {
      Place entry = place.at(key);
      if (!keys.fits(key)) {
        place
            .context()
            .fault(
                entry.line(),
                "%s has the key %s, which must be %s."
                    .formatted(place.label(), Names.quote(key), keys.expected()));
        continue;
      }
      Object value = values.bind(entry);
      if (value != null) {
        map.put(key, value);
      }
    }
    return Collections.unmodifiableMap(map);
  }

  @Override
  public ObjectNode schema() {
    ObjectNode schema = Shape.schemaOf("object");
    schema.putObject("propertyNames").put("pattern", keys.pattern().pattern());
    if (max < Long.MAX_VALUE) {
      schema.put("maxProperties", max);
    }
    return schema.set("additionalProperties", values.schema());
  }
}
