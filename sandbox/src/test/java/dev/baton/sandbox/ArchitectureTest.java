package dev.baton.sandbox;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final List<String> MODULES =
      List.of(
          "workflows",
          "definitions",
          "ledger",
          "bankfiles",
          "activities",
          "starter",
          "workers",
          "sandbox");

  private static final JavaClasses BATON =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.baton");

  @Test
  void aModuleImportsOnlyModulesAboveIt() {
    for (int i = 1; i < MODULES.size(); i++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(MODULES.subList(0, i)))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(MODULES.subList(i, i + 1)))
          .check(BATON);
    }
  }

  @Test
  void theCommandLineStartsWithoutTheHeavyLibraries() throws IOException {
    String classPath =
        Files.readString(Path.of(System.getProperty("baton.root"), "starter/target/classpath"));

    assertThat(classPath).contains("picocli").doesNotContain("google-cloud", "sshd", "spring-boot");
  }

  @Test
  void productionCodeTakesTheTimeFromAnInjectedClock() {
    noClasses()
        .that()
        .resideOutsideOfPackage("dev.baton.sandbox..")
        .should()
        .callMethod(System.class, "currentTimeMillis")
        .orShould()
        .callMethodWhere(
            describe(
                "is now() without a clock",
                call ->
                    call.getName().equals("now")
                        && call.getTargetOwner().getPackageName().equals("java.time")
                        && call.getTarget().getRawParameterTypes().stream()
                            .noneMatch(type -> type.isEquivalentTo(Clock.class))))
        .check(BATON);
  }

  @Test
  void packagesAreNamedForWhatTheyDo() {
    noClasses()
        .should()
        .resideInAnyPackage("..util..", "..model..", "..impl..", "..service..")
        .check(BATON);
  }

  private static String[] packages(List<String> modules) {
    return modules.stream().map(module -> "dev.baton." + module + "..").toArray(String[]::new);
  }
}
