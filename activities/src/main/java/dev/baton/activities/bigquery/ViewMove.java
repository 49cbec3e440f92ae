package dev.baton.activities.bigquery;

import static java.util.stream.Collectors.joining;

import com.google.cloud.bigquery.Table;
import com.google.cloud.bigquery.TableId;
import com.google.cloud.bigquery.ViewDefinition;
import dev.baton.activities.job.JobFailure;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Points a view at a run's table. */
record ViewMove(TableId view, TableId source, Map<String, String> owner) implements Move {
  @Override
  public String part() {
    return "";
  }

  @Override
  public String statement() {
    // A label holds no quote or backslash.
    String labels =
        owner.entrySet().stream()
            .map(label -> "('" + label.getKey() + "', '" + label.getValue() + "')")
            .collect(joining(", "));
    return "CREATE OR REPLACE VIEW %s OPTIONS (labels = [%s]) AS SELECT * FROM %s"
        .formatted(Names.quote(view), labels, Names.quote(source));
  }

  @Override
  public boolean prepare(@Nullable Table target) {
    if (target != null && !(target.getDefinition() instanceof ViewDefinition)) {
      throw JobFailure.halt(
          Names.path(view)
              + " is a table, and this job publishes a view. Publish under another name, or move"
              + " the table away.");
    }
    return true;
  }
}
