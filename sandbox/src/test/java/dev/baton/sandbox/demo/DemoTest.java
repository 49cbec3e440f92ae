package dev.baton.sandbox.demo;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.sandbox.Jvm;
import dev.baton.sandbox.SandboxCli;
import dev.baton.sandbox.Workspace;
import dev.baton.sandbox.bank.Entry;
import dev.baton.sandbox.bank.Rail;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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
              "does no job",
              "no one is paid twice",
              "accepted  ",
              "refused   ",
              "silent    ",
              "returned  ",
              "booked")
          .doesNotContain("481516")
          .doesNotContain("INFO", "WARN", "DEBUG", "ERROR", "Exception");
    }
    assertThat(mine).hasContent("mine");
    assertThat(folder.resolve("out/demo-2/tables/nightly__leaderboard.csv"))
        .content()
        .startsWith("place,member_id,member,thanks,points\n1,10,Larch,32,2070\n");
    for (Market market : Market.values()) {
      Path received = folder.resolve("out/bank/" + market.partner() + "/received");
      assertThat(received.toFile().listFiles())
          .hasSize(market == Market.US ? 2 : 1)
          .allSatisfy(file -> assertThat(entriesIn(file, market)).hasSize(3));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "leaderboard, 7 DAY, 6 DAY, expected each member's points as of 01:00",
    "payout_earnings, refunded_at >= @since, FALSE, earned"
  })
  void failsWhenAResultIsNotAsItSays(String query, String right, String wrong, String says)
      throws Exception {
    FileSystemUtils.copyRecursively(SandboxCli.shippedPipelines(), folder.resolve("pipelines"));
    Path sql = folder.resolve("pipelines/sql/" + query + ".sql");
    Files.writeString(sql, Files.readString(sql).replace(right, wrong));
    var command = Jvm.command(SandboxCli.class, List.of("demo"));
    command.command().replaceAll(w -> w.startsWith("-Dbaton.root") ? "-Dbaton.root=" + folder : w);

    try (Jvm demo = Jvm.start(command, folder)) {
      assertThat(demo.awaitExit()).isEqualTo(1);
      assertThat(demo.output()).containsSubsequence("The demo ", says);
    }
  }

  private static List<Entry> entriesIn(File file, Market market) throws IOException {
    List<Entry> entries = new ArrayList<>();
    try (InputStream in = Files.newInputStream(file.toPath())) {
      Rail.of(market.format()).parse(in, entries::add);
    }
    return entries;
  }
}
