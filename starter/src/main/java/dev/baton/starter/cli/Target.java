package dev.baton.starter.cli;

import dev.baton.workflows.Refusal;
import dev.baton.workflows.RunId;
import org.jspecify.annotations.Nullable;

/** A pipeline and an {@code at}, given apart or as one run id. */
record Target(String pipeline, @Nullable String at) {
  static final String PIPELINE = "A pipeline's name, or a run id such as nightly/2027-01-04T01:00.";
  static final String AT = "The run: a date, a local or offset time, or Unix seconds.";

  static Target of(String pipelineOrRun, @Nullable String at) {
    if (pipelineOrRun.indexOf('/') < 1) {
      return new Target(pipelineOrRun, at);
    }
    if (at != null) {
      throw new Refusal("Give a run id or --at, not both.");
    }
    RunId run = RunId.parse(pipelineOrRun);
    return new Target(run.pipeline(), run.slot());
  }
}
