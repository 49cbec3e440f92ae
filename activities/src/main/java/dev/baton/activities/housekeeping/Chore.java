package dev.baton.activities.housekeeping;

import dev.baton.activities.custom.CustomJob;
import dev.baton.activities.job.BucketFailures;
import dev.baton.activities.job.JobContext;
import dev.baton.activities.job.JobFailure;
import dev.baton.activities.job.Kept;
import dev.baton.definitions.slot.Run;
import dev.baton.definitions.spec.CustomSpec;
import dev.baton.definitions.spec.Names;
import dev.baton.ledger.Output;
import dev.baton.workflows.Refusal;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Optional;

/** A job that removes what is older than its {@code olderThanDays}. */
abstract class Chore implements CustomJob {
  private static final String AGE = "olderThanDays";

  /** Returns the job's summary. Each batch stays done, so a retry goes on where this stopped. */
  abstract String removeBefore(Instant before) throws Exception;

  @Override
  public void admit(CustomSpec spec, Run run, Optional<Kept<CustomSpec>> kept) {
    var age = spec.with().get(AGE);
    // A setting is not filled in before the job runs.
    if (age == null || !age.source().contains("{")) {
      age(spec);
    }
  }

  @Override
  public Output run(CustomSpec spec, JobContext context) throws Exception {
    try {
      return Output.of(removeBefore(context.run().asOf().minus(age(spec))));
    } catch (Exception e) {
      throw BucketFailures.explain(e, () -> "do the housekeeping");
    }
  }

  /** The ledger's calls do not notice an interrupt. */
  static void stopIfInterrupted() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }

  static JobFailure lacking(String setting, String what) {
    return JobFailure.halt(
        "The worker has no setting %s, so it has no %s. Set it, or take this job out of the pipeline."
            .formatted(setting, what));
  }

  static String count(long number, String plural) {
    String noun = number == 1 ? plural.substring(0, plural.length() - 1) : plural;
    return String.format(Locale.ROOT, "%,d %s", number, noun);
  }

  private static Duration age(CustomSpec spec) {
    for (String name : spec.with().keySet()) {
      if (!name.equals(AGE)) {
        throw new Refusal(
            "%s takes only %s, not %s.".formatted(spec.bean(), AGE, Names.quote(name)));
      }
    }
    String days = spec.with(AGE);
    if (!days.matches("[1-9]\\d{0,4}")) {
      throw new Refusal(AGE + " must be a whole number from 1 to 99999, such as 35.");
    }
    return Duration.ofDays(Integer.parseInt(days));
  }
}
