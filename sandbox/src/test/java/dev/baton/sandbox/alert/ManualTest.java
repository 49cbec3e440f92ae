package dev.baton.sandbox.alert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.ledger.alert.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Whoever is woken by an alert can look it up. */
class ManualTest {
  /** A row that names no tier has that of the row above. */
  private static final Pattern ROW = Pattern.compile("(?m)^\\| (?:`(\\w+)` )?\\| ([^|]+) \\|");

  @Test
  void theManualListsEveryEventUnderItsTierAndNoOther() throws IOException {
    String manual = Files.readString(Path.of(System.getProperty("baton.root"), "docs/alerts.md"));
    Matcher row =
        ROW.matcher(manual.substring(manual.indexOf("## Events"), manual.indexOf("## Channels")));
    List<String> listed = new ArrayList<>();
    for (String tier = ""; row.find(); ) {
      tier = row.group(1) == null ? tier : row.group(1).toUpperCase(Locale.ROOT);
      listed.add(tier + " " + row.group(2));
    }

    assertThat(listed)
        .hasSameElementsAs(Stream.of(Event.values()).map(e -> e.tier() + " " + e.words()).toList());
  }
}
