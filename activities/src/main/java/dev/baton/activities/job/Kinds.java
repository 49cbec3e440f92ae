package dev.baton.activities.job;

import dev.baton.definitions.slot.Run;
import dev.baton.definitions.spec.JobSpec;
import dev.baton.definitions.spec.Kind;
import dev.baton.ledger.Jobs;
import java.util.List;
import java.util.Optional;

/** The job kinds that a worker has. */
public final class Kinds {
  private final List<JobKind<?>> kinds;

  public Kinds(List<JobKind<?>> kinds) {
    this.kinds = List.copyOf(kinds);
  }

  public boolean has(Kind kind) {
    return kinds.stream().anyMatch(bean -> bean.specType() == kind.specType());
  }

  /** The bean for a spec, which takes that spec. */
  @SuppressWarnings("unchecked") // The filter checks the type.
  JobKind<JobSpec> of(JobSpec spec) {
    return (JobKind<JobSpec>)
        kinds.stream()
            .filter(bean -> bean.specType().isInstance(spec))
            .findFirst()
            .orElseThrow(
                () ->
                    JobFailure.halt(
                        "This worker has no settings for " + Kind.of(spec).key() + " jobs."));
  }

  /** See {@link JobKind#admit}. */
  public void admit(JobSpec spec, Run run, Optional<Jobs.Result> last) {
    JobKind<JobSpec> kind = of(spec);
    kind.admit(spec, run, last.flatMap(result -> Kept.of(result, kind.specType())));
  }

  /** See {@link JobKind.Sharded#haltNote}. */
  public Optional<String> haltNote(JobSpec spec, Run run) {
    return of(spec) instanceof JobKind.Sharded<JobSpec> sharded
        ? sharded.haltNote(spec, run)
        : Optional.empty();
  }
}
