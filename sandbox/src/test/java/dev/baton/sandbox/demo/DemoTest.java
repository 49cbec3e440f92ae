package dev.baton.sandbox.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.sandbox.Jvm;
import dev.baton.sandbox.SandboxCli;
import dev.baton.sandbox.Workspace;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.util.FileSystemUtils;

class DemoTest {
  @TempDir Path folder;

  @Test
  void tellsItsStoryQuietlyAndLeavesWhatIsInTheFolderAlone() throws Exception {
    Path earlier = Workspace.create(folder.resolve("out"), "demo").folder();
    Path mine = Files.writeString(earlier.resolve("calls.csv"), "mine");
    var command = Jvm.command(SandboxCli.class, List.of("demo", "--dir", earlier.getParent() + ""));

    try (Jvm demo = Jvm.start(command, folder)) {
      assertThat(demo.awaitExit()).as(demo.output()).isZero();
      assertThat(demo.output())
          .containsSubsequence(
              "posts_export         halted",
              "kept      members_export, points_export",
              "redone    posts_export",
              "1        Larch    32       2070",
              "later changes are absent",
              "does no job")
          .doesNotContain("INFO", "WARN", "DEBUG", "ERROR", "Exception");
    }
    assertThat(mine).hasContent("mine");
    assertThat(folder.resolve("out/demo-2/tables/nightly__leaderboard.csv"))
        .content()
        .startsWith("place,member_id,member,thanks,points\n1,10,Larch,32,2070\n");
  }

  @Test
  void failsWhenATableIsNotAsItSays() throws Exception {
    FileSystemUtils.copyRecursively(SandboxCli.shippedPipelines(), folder.resolve("pipelines"));
    Path sql = folder.resolve("pipelines/sql/leaderboard.sql");
    Files.writeString(sql, Files.readString(sql).replace("7 DAY", "6 DAY"));
    var command = Jvm.command(SandboxCli.class, List.of("demo"));
    command.command().replaceAll(w -> w.startsWith("-Dbaton.root") ? "-Dbaton.root=" + folder : w);

    try (Jvm demo = Jvm.start(command, folder)) {
      assertThat(demo.awaitExit()).isEqualTo(1);
      assertThat(demo.output()).contains("expected each member's points as of 01:00");
    }
  }
}
