package dev.baton.definitions.spec;

import dev.baton.workflows.Refusal;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Runs one of the worker's Spring beans. */
public record CustomSpec(
    @Key(value = "The name of the worker's CustomJob bean.", required = true, form = Form.TAG)
        String bean,
    @Key(value = "Values for the bean, by name.", form = Form.TAG) Map<String, Template> with,
    @Key(value = "The run's tables that the bean reads.", form = Form.INPUT) List<String> reads,
    @Key(value = "Whether it leaves a table under the job's name.", byDefault = "false")
        boolean buildsTable)
    implements JobSpec {

  /**
   * The value of that name. Its places are filled once the job runs, and not yet when a start is
   * admitted.
   *
   * @throws Refusal if the job gives no such value
   */
  public String with(String name) {
    Template value = with.get(name);
    if (value == null) {
      throw new Refusal(
          "The bean %s needs a value for %s. Add it under custom.with."
              .formatted(bean, Names.quote(name)));
    }
    return value.fill(
        place -> {
          throw new IllegalStateException("with." + name + " is not filled until the job runs.");
        });
  }

  /** This spec with the text for each {@code {{ name }}} and {@code ${name}} put in. */
  public CustomSpec filled(Function<Template.Part, String> places) {
    Map<String, Template> filled = new TreeMap<>();
    with.forEach((name, value) -> filled.put(name, Template.literal(value.fill(places))));
    return new CustomSpec(bean, filled, reads, buildsTable);
  }

  /** Without the values: once filled, they may hold secrets. */
  @Override
  public String toString() {
    return "CustomSpec[bean=%s, with=%s, reads=%s, buildsTable=%s]"
        .formatted(bean, with.keySet(), reads, buildsTable);
  }
}
