package dev.baton.activities.alert;

import dev.baton.definitions.Pipeline;
import dev.baton.definitions.PipelineFolder;
import dev.baton.ledger.Ledger;
import dev.baton.workflows.Refusal;
import java.time.Instant;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns the refusal of a Schedule's start, which no one would read, into an alert. */
public record Unattended(PipelineFolder pipelines, Ledger ledger) {

  /** Does a step of a start. The nominal time is null if a person made it. */
  public <T> T step(String pipeline, @Nullable Instant nominal, Supplier<T> step) {
    try {
      return step.get();
    } catch (Refusal refusal) {
      if (nominal != null) {
        String why = "Its scheduled start was refused. " + refusal.getMessage();
        ledger.refusedStarts().report(pipeline, ifItLoads(pipeline), nominal, why);
      }
      throw refusal;
    }
  }

  private @Nullable Pipeline ifItLoads(String name) {
    try {
      return pipelines.find(name);
    } catch (Refusal broken) {
      return null;
    }
  }
}
