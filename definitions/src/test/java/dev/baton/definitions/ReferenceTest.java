package dev.baton.definitions;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** The manual and the JSON Schema say what the loader does. */
class ReferenceTest extends InFolder {
  private static final Path ROOT = Path.of(System.getProperty("baton.root"));
  private static final JsonNode GENERATED = PipelineSchema.generate();
  private static final Schema SCHEMA =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
          .getSchema(GENERATED.toString());

  /** An example's first line is a comment that names its file. */
  private static final Pattern EXAMPLE =
      Pattern.compile("(?s)```(yaml|sql)\n(?:(?:#|--) (\\S+)\n)?(.*?)```");

  @Test
  void theCommittedSchemaIsCurrent() throws IOException {
    Path committed = ROOT.resolve("schema/pipeline.schema.json");
    String current = GENERATED.toPrettyString() + "\n";
    if (Boolean.getBoolean("updateSchema")) {
      Files.writeString(committed, current);
    }

    assertThat(committed)
        .as("Run ./mvnw verify -pl definitions -am -Dtest=ReferenceTest -DupdateSchema")
        .hasContent(current);
  }

  @Test
  void theManualsExamplesLoadAndFitTheSchema() throws IOException {
    List<MatchResult> examples = EXAMPLE.matcher(manual()).results().toList();
    examples.forEach(example -> folder.write(example.group(2), example.group(3)));
    List<String> yaml =
        examples.stream().filter(e -> e.group(1).equals("yaml")).map(e -> e.group(3)).toList();

    assertThat(folder.faults()).isEmpty();
    assertThat(new PipelineFolder(folder.dir()).load().pipelines())
        .isNotEmpty()
        .hasSameSizeAs(yaml);
    assertThat(yaml).allSatisfy(example -> assertThat(schemaErrors(example)).isEmpty());
  }

  @Test
  void theManualNamesEveryKey() throws IOException {
    String manual = manual();

    assertThat(GENERATED.findValues("properties")).isNotEmpty();
    keysIn(GENERATED, manual);
  }

  @ParameterizedTest
  @CsvFileSource(resources = "/bad-values.txt", delimiter = '|', quoteCharacter = '`')
  void theSchemaRefusesWhatTheLoaderRefuses(String keys) {
    String start = "name: p\nzone: UTC\njobs:\n  a: {";

    assertThat(schemaErrors(start + Folder.CALL + "}")).isEmpty();
    assertThat(schemaErrors(start + keys.replace("CALL", Folder.CALL) + "}")).isNotEmpty();
  }

  private static void keysIn(JsonNode schema, String manual) {
    schema
        .path("properties")
        .fieldNames()
        .forEachRemaining(key -> assertThat(manual).containsPattern("[`.]" + key + "[`.]"));
    schema.forEach(part -> keysIn(part, manual));
  }

  private static String manual() throws IOException {
    return Files.readString(ROOT.resolve("docs/yaml.md"));
  }

  /** Reads the YAML as an editor does, and not with Baton's reader. */
  private static List<?> schemaErrors(String yaml) {
    Object value =
        new Load(LoadSettings.builder().setSchema(new CoreSchema()).build()).loadFromString(yaml);
    return SCHEMA.validate(new ObjectMapper().valueToTree(value).toString(), InputFormat.JSON);
  }
}
