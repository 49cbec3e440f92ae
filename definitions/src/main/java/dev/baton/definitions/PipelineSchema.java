package dev.baton.definitions;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.definitions.spec.Form;
import dev.baton.definitions.yaml.Shape;
import java.util.List;

/** The JSON Schema of a pipeline's file. It knows keys and values, but not needs or tables. */
final class PipelineSchema {
  private PipelineSchema() {}

  static ObjectNode generate() {
    ObjectNode top = keysOf(List.of(Keys.PIPELINE, Keys.NODE, Keys.CONDUCTOR));
    top.putArray("required").add("name").add(Keys.JOBS);
    top.putObject("patternProperties").put("^" + Keys.OWN_PREFIX, true);
    top.putObject("dependencies").putArray("schedule").add("zone");
    ObjectNode schema = top.objectNode();
    schema.put("$schema", "http://json-schema.org/draft-07/schema#");
    schema.put("title", "Baton pipeline").setAll(top);
    schema.putObject("definitions").<ObjectNode>set("jobs", jobs()).set("node", node());
    return schema;
  }

  private static ObjectNode jobs() {
    ObjectNode jobs = Shape.schemaOf("object");
    jobs.put("description", "Jobs and conductors, by name. A node with jobs is a conductor.");
    jobs.put("minProperties", 1).put("maxProperties", Node.Conductor.MAX_NODES);
    jobs.putObject("propertyNames").put("pattern", Form.NAME.pattern().pattern());
    jobs.putObject("additionalProperties").put("$ref", "#/definitions/node");
    return jobs;
  }

  private static ObjectNode node() {
    ObjectNode node = keysOf(List.of(Keys.MEMBER, Keys.NODE, Keys.CONDUCTOR));
    ArrayNode work = node.putArray("oneOf");
    work.addObject().putArray("required").add(Keys.JOBS);
    Keys.KINDS.forEach(
        (key, shape) -> {
          node.withObjectProperty("properties").set(key, shape.schema());
          work.addObject().putArray("required").add(key);
        });
    for (String key : Keys.CONDUCTOR.keys()) {
      node.withObjectProperty("dependencies").putArray(key).add(Keys.JOBS);
    }
    return node;
  }

  private static ObjectNode keysOf(List<Shape> groups) {
    ObjectNode schema = Shape.schemaOf("object").put("additionalProperties", false);
    ObjectNode properties = schema.putObject("properties");
    groups.forEach(group -> properties.setAll(group.schema().withObjectProperty("properties")));
    properties.putObject(Keys.JOBS).put("$ref", "#/definitions/jobs");
    return schema;
  }
}
