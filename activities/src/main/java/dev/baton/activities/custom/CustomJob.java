package dev.baton.activities.custom;

import dev.baton.activities.job.JobKind;
import dev.baton.definitions.spec.CustomSpec;

/**
 * A bean that pipelines name in {@code custom: { bean: NAME }}. It serves every job and run that
 * names it, also at the same time.
 */
@FunctionalInterface
public interface CustomJob extends JobKind.Whole<CustomSpec> {
  @Override
  default Class<CustomSpec> specType() {
    return CustomSpec.class;
  }
}
