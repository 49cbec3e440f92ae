package dev.baton.activities.custom;

import dev.baton.activities.job.JobContext;
import dev.baton.activities.job.JobFailure;
import dev.baton.activities.job.JobKind;
import dev.baton.activities.job.Kept;
import dev.baton.activities.job.Settings;
import dev.baton.definitions.slot.Run;
import dev.baton.definitions.spec.CustomSpec;
import dev.baton.definitions.spec.Names;
import dev.baton.definitions.spec.Template;
import dev.baton.ledger.Output;
import dev.baton.workflows.Refusal;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;

/** Hands each custom job to the bean that it names. */
public final class CustomJobs implements JobKind.Whole<CustomSpec> {
  /** A summary goes into Temporal's history. */
  private static final int LONGEST_SUMMARY = 200;

  private final SortedMap<String, CustomJob> beans;
  private final Settings settings;

  public CustomJobs(Map<String, CustomJob> beans, Settings settings) {
    this.beans = new TreeMap<>(beans);
    this.settings = settings;
  }

  @Override
  public Class<CustomSpec> specType() {
    return CustomSpec.class;
  }

  @Override
  public void admit(CustomSpec spec, Run run, Optional<Kept<CustomSpec>> kept) {
    bean(spec).admit(spec, run, kept);
  }

  @Override
  public Output run(CustomSpec spec, JobContext context) throws Exception {
    CustomJob bean = bean(spec);
    // A missing table must stop the job before the bean has done half its work.
    spec.reads().forEach(context::table);
    CustomSpec filled =
        spec.filled(
            place ->
                place instanceof Template.Setting setting
                    ? settings.require(setting.name())
                    : context.value(((Template.Value) place).name()));
    // The work is done, so a bean that returns null must not be run again for it.
    Output output = Optional.ofNullable(bean.run(filled, context)).orElse(Output.of("done"));
    String job = context.claim().job();
    if (spec.buildsTable() && !output.tables().containsKey(job.toLowerCase(Locale.ROOT))) {
      throw JobFailure.halt(
          ("It has buildsTable: true, but the bean %s gave no table. Return"
                  + " output.withTable(context.claim().job(), path) from it.")
              .formatted(spec.bean()));
    }
    String line = output.summary().replaceAll("\\p{Cc}+", " ").strip();
    return new Output(
        StringUtils.abbreviate(line, LONGEST_SUMMARY),
        output.tables(),
        output.rows(),
        output.bytesBilled());
  }

  private CustomJob bean(CustomSpec spec) {
    CustomJob bean = beans.get(spec.bean());
    if (bean == null) {
      String known = "It has " + String.join(", ", beans.keySet()) + ".";
      throw new Refusal(
          "The worker has no CustomJob bean named %s. %s"
              .formatted(
                  Names.quote(spec.bean()), Names.suggest(spec.bean(), beans.keySet(), known)));
    }
    return bean;
  }
}
