package dev.baton.definitions.yaml;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.definitions.spec.Checked;
import dev.baton.definitions.spec.Key;
import java.lang.reflect.Constructor;
import java.lang.reflect.RecordComponent;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A mapping with a key for each of a record's components. */
public final class RecordShape<T> implements Shape {
  private record Field(String name, Key key, Shape shape, @Nullable Yaml byDefault) {}

  private final Constructor<T> constructor;
  private final List<Field> fields;
  private final List<String> keys;

  private RecordShape(Constructor<T> constructor, List<Field> fields) {
    this.constructor = constructor;
    this.fields = fields;
    this.keys = fields.stream().map(Field::name).toList();
  }

  public static <T> RecordShape<T> of(Class<T> type) {
    List<RecordComponent> components =
        List.of(Objects.requireNonNull(type.getRecordComponents(), type + " has no YAML shape."));
    try {
      Constructor<T> constructor =
          type.getDeclaredConstructor(
              components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
      constructor.setAccessible(true);
      return new RecordShape<>(constructor, components.stream().map(RecordShape::field).toList());
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }

  public List<String> keys() {
    return keys;
  }

  @Override
  public @Nullable T bind(Place place) {
    if (!place.requireMapping("keys such as " + keys.get(0))) {
      return null;
    }
    place.keys().stream()
        .filter(key -> !keys.contains(key))
        .forEach(key -> place.refuseKey(key, keys));
    return bindOwnKeys(place).orElse(null);
  }

  /**
   * Leaves other keys to the caller. A key with a fault counts as left out, so that the others are
   * still checked; only without a required one is there no record.
   */
  public Optional<T> bindOwnKeys(Place place) {
    Object[] values = new Object[fields.size()];
    Set<String> faulty = new HashSet<>();
    boolean whole = true;
    for (int i = 0; i < values.length; i++) {
      Field field = fields.get(i);
      int before = place.context().faults();
      Object value = place.key(field.name).map(field.shape::bind).orElse(null);
      if (place.context().faults() > before) {
        faulty.add(field.name);
      }
      if (value == null && field.key.required()) {
        place.require(field.name);
        whole = false;
      }
      if (value == null && field.byDefault != null) {
        value = field.shape.bind(place.item(field.byDefault));
      }
      values[i] = value;
    }
    if (!whole) {
      return Optional.empty();
    }
    T bound = construct(values);
    if (bound instanceof Checked checked) {
      checked.check(new Review(place, faulty));
    }
    return Optional.of(bound);
  }

  @Override
  public ObjectNode schema() {
    ObjectNode schema = Shape.schemaOf("object").put("additionalProperties", false);
    for (Field field : fields) {
      ObjectNode property = schema.withObjectProperty("properties").putObject(field.name);
      property.put("description", field.key.value()).setAll(field.shape.schema());
      if (field.byDefault instanceof Yaml.Scalar scalar) {
        JsonNode typed = JsonShape.typed(scalar);
        property.set("default", typed != null ? typed : schema.textNode(scalar.text()));
      }
      if (field.key.required()) {
        schema.withArrayProperty("required").add(field.name);
      }
    }
    return schema;
  }

  private T construct(Object[] values) {
    try {
      return constructor.newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Field field(RecordComponent component) {
    Key key =
        Objects.requireNonNull(component.getAnnotation(Key.class), component + " needs @Key.");
    Yaml byDefault = null;
    if (component.getType() == List.class) {
      byDefault = new Yaml.Sequence(0, List.of());
    } else if (component.getType() == Map.class || key.byDefault().equals("{}")) {
      byDefault = new Yaml.Mapping(0, Map.of());
    } else if (!key.byDefault().isEmpty()) {
      byDefault = new Yaml.Scalar(0, key.byDefault(), true);
    }
    return new Field(
        component.getName(), key, Shape.of(component.getGenericType(), key), byDefault);
  }

  /** Says nothing more of a key that already has a fault: that would only be its echo. */
  private record Review(Place place, Set<String> faulty) implements Checked.Review {
    @Override
    public boolean given(String key) {
      return place.keys().contains(key);
    }

    @Override
    public void fault(String message, String... path) {
      if (path.length == 0 ? faulty.isEmpty() : path.length > 1 || !faulty.contains(path[0])) {
        place.at(path).fault(message);
      }
    }
  }
}
