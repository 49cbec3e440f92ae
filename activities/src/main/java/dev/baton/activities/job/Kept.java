package dev.baton.activities.job;

import dev.baton.definitions.spec.JobSpec;
import dev.baton.ledger.Jobs;
import dev.baton.ledger.Output;
import java.util.Optional;

/**
 * The latest output of an earlier generation of a job in the same run, and the spec it came from.
 */
public record Kept<S extends JobSpec>(S spec, Output output) {
  /** Empty if the job was of another kind then. */
  static <S extends JobSpec> Optional<Kept<S>> of(Jobs.Result result, Class<S> specType) {
    return Optional.of(result.task().spec())
        .filter(specType::isInstance)
        .map(spec -> new Kept<>(specType.cast(spec), result.output()));
  }
}
