package dev.baton.sandbox.housekeeping;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.activities.export.StagingSettings;
import dev.baton.activities.housekeeping.ArchiveSettings;
import java.util.List;
import org.junit.jupiter.api.Test;

class HousekeepingSettingsTest extends HousekeepingCase {
  @Test
  void anAgeThatIsNotWholeDaysRefusesTheStart() {
    for (String age : List.of("0", "-5", "35d", "1.5", "100000")) {
      pipeline("a: { custom: { bean: purge-tables, with: { olderThanDays: '" + age + "' } } }");
      assertThat(sandbox.run("p", MONDAY)).refused("a: olderThanDays must be a whole number");
    }
    pipeline("a: { custom: { bean: purge-tables, with: { days: 5 } } }");
    assertThat(sandbox.run("p", MONDAY)).refused("takes only olderThanDays, not \"days\"");

    sandbox.set("age", "5");
    pipeline("a: { custom: { bean: purge-tables, with: { olderThanDays: '${age}' } } }");
    assertThat(sandbox.run("p", MONDAY)).succeeded();
  }

  @Test
  void theArchiveMayNotLieAmongTheStagedFiles() {
    var staging = new StagingSettings("shared", null);

    assertThatThrownBy(() -> ArchiveSettings.of(null, "/baton/staging/old", staging))
        .hasMessageContaining("outside baton.staging.prefix");
    assertThatThrownBy(() -> ArchiveSettings.of("gs://cold", null, staging))
        .hasMessageContaining("baton.archive.bucket");
    assertThat(ArchiveSettings.of("cold", "baton/staging/", staging))
        .isEqualTo(new ArchiveSettings("cold", "baton/staging"));
  }
}
