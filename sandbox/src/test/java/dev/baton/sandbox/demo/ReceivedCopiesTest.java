package dev.baton.sandbox.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.workflows.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReceivedCopiesTest {
  @TempDir Path dir;
  @TempDir Path banks;

  @Test
  void aSecondDemoLeavesOnlyItsOwnFiles() throws IOException {
    demo("a.ach", "first");
    demo("a.ach", "second");
    assertThat(received().resolve("a.ach")).hasContent("second");

    demo("b.ach", "third");

    assertThat(received().toFile().list()).containsExactly("b.ach");
  }

  @Test
  void aFileThatTheUserMadeOrChangedStays() throws IOException {
    demo("a.ach", "first");
    Path copied = Files.copy(received().resolve("a.ach"), received().resolve("mine.ach"));
    Path changed = Files.writeString(received().resolve("a.ach"), "changed");

    demo("a.ach", "second");
    demo("a.ach", "third");

    assertThat(copied).hasContent("first");
    assertThat(changed).hasContent("changed");
    assertThat(received().resolve("a.ach.2")).hasContent("third");
    assertThat(received().toFile().list()).hasSize(3);
  }

  @Test
  void aFileWhereAFolderMustGoIsRefused() throws IOException {
    Path mine = Files.writeString(dir.resolve("bank"), "mine");

    assertThatThrownBy(() -> ReceivedCopies.in(dir))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("Give --dir another folder");
    assertThat(mine).hasContent("mine");
  }

  private void demo(String name, String text) throws IOException {
    Path bank = Files.createTempDirectory(banks, "bank");
    Files.writeString(bank.resolve(name), text);
    ReceivedCopies.in(dir).replace(market -> bank);
  }

  private Path received() {
    return dir.resolve("bank/us_bank/received");
  }
}
