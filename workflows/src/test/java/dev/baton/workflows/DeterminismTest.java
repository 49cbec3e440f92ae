package dev.baton.workflows;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.ArchRule;
import java.time.Instant;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

/** Replay must take the same path as the first execution did. */
class DeterminismTest {
  private static final Set<String> CLASSES =
      Set.of(
          "Thread",
          "System",
          "Runtime",
          "Clock",
          "InstantSource",
          "Random",
          "UUID",
          "Date",
          "Timer");

  private static final ArchRule RULE =
      noClasses()
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(
              "java.io..",
              "java.nio..",
              "java.net..",
              "java.sql..",
              "java.security..",
              "java.util.concurrent..",
              "java.util.random..")
          .orShould()
          .dependOnClassesThat(
              describe(
                  "read a clock, start a thread or roll dice",
                  type ->
                      type.getPackageName().startsWith("java.")
                          && CLASSES.contains(type.getSimpleName())))
          .orShould()
          .callMethodWhere(
              describe(
                  "is a hidden clock or thread",
                  call ->
                      Set.of("now", "random", "systemDefault", "parallel", "parallelStream")
                          .contains(call.getName())));

  @Test
  void workflowsHaveNoClockThreadRandomnessOrIo() {
    RULE.check(
        new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.baton.workflows"));
  }

  @Test
  void theRuleSeesAClockAndDice() {
    var report =
        RULE.evaluate(new ClassFileImporter().importClasses(Offender.class)).getFailureReport();

    assertThat(report.toString()).contains("Instant.now", "UUID.randomUUID");
  }

  static final class Offender {
    String name() {
      return Instant.now() + "/" + UUID.randomUUID();
    }
  }
}
