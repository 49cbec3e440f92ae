package dev.baton.activities.payout.receive;

import dev.baton.activities.job.JobContext;
import dev.baton.activities.job.JobFailure;
import dev.baton.definitions.spec.Template;
import dev.baton.ledger.money.Arrivals;
import dev.baton.ledger.money.Fact;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * An {@code expect} pattern.
 *
 * @param text for people
 * @param regex means the same to Java and PostgreSQL
 * @param ofOneRun whether it holds a value that tells this run's file from another's
 */
record Glob(String text, String regex, boolean ofOneRun) {
  private static final Set<String> OF_ONE_RUN = Set.of("business_date", "as_of", "run_id");

  static Glob of(Template pattern, UnaryOperator<String> values) {
    return of(
        pattern,
        values,
        // Partners write a date with dashes or without.
        name ->
            name.equals("business_date")
                ? values.apply(name).replace("-", "-?")
                : literal(values.apply(name)));
  }

  /** Fits the file of any run of that job. */
  static Glob ofAnyRun(Template pattern, String pipeline, String job) {
    return of(
        pattern,
        name -> "*",
        name ->
            switch (name) {
              case "pipeline" -> literal(pipeline);
              case "job" -> literal(job);
              case "business_date" -> "[0-9]{4}-?[0-9]{2}-?[0-9]{2}";
              default -> ".+";
            });
  }

  private static Glob of(
      Template pattern, UnaryOperator<String> shown, UnaryOperator<String> matched) {
    StringBuilder text = new StringBuilder();
    StringBuilder regex = new StringBuilder("^");
    boolean ofOneRun = false;
    for (Template.Part part : pattern.parts()) {
      if (part instanceof Template.Value value) {
        text.append(shown.apply(value.name()));
        regex.append(matched.apply(value.name()));
        ofOneRun |= OF_ONE_RUN.contains(value.name());
      } else if (part instanceof Template.Text written) {
        text.append(written.text());
        regex.append(literal(written.text()).replaceAll("(\\\\\\*)+", ".*").replace("\\?", "."));
      }
    }
    return new Glob(text.toString(), regex + "$", ofOneRun);
  }

  boolean fits(String name) {
    return name.matches(regex);
  }

  /** The files that have arrived for this run, oldest first. */
  List<Fact.Received> arrived(Arrivals arrivals, String partner, JobContext context) {
    if (ofOneRun) {
      return arrivals.named(partner, regex);
    }
    List<Fact.Received> used = arrivals.used(partner, regex, context.claim());
    Instant since = context.run().asOf().minus(Duration.ofDays(1));
    return used.isEmpty() ? arrivals.unused(partner, regex, since, context.claim()) : used;
  }

  JobFailure missing(String partner) {
    return JobFailure.notYet("%s has left no finished file that fits %s.".formatted(partner, text));
  }

  private static String literal(String text) {
    return text.replaceAll("\\p{Punct}", "\\\\$0");
  }
}
