package dev.baton.definitions;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.definitions.spec.SqlSpec;
import dev.baton.workflows.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class PipelineFolderTest extends InFolder {
  private PipelineFolder pipelines;

  @BeforeEach
  void open() {
    pipelines = new PipelineFolder(folder.dir());
  }

  @Test
  void aBrokenPipelineDoesNotStopTheOthers() {
    folder
        .job("CALL")
        .write("bad.yaml", "name: bad\njobs: {a: {needs: x, CALL}}")
        .write("worse.yaml", "{");

    assertThat(pipelines.load().pipelines()).extracting(Pipeline::name).containsExactly("p");
    assertThat(pipelines.load().faults()).hasSize(2);
    assertThat(pipelines.find("p").name()).isEqualTo("p");
    assertThatThrownBy(() -> pipelines.find("bad"))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("bad.yaml:2: a needs \"x\"")
        .hasMessageNotContaining("worse");
  }

  @Test
  void anUnknownNameIsAnsweredWithTheNearestTheKnownAndTheUnreadable() {
    folder.job("CALL").write("n.yml", "name: nightly\njobs: {a: {CALL}}").write("worse.yaml", "{");

    assertThatThrownBy(() -> pipelines.find("nighty"))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll(
            "Did you mean \"nightly\"?", "are nightly, p.", "worse.yaml:1: This is not valid YAML");
  }

  @Test
  void aRefusalStaysShort() {
    folder.job("CALL, needs: [" + String.join(",", "bcdefghijklmnoqrstuvwx".split("")) + "]");

    assertThatThrownBy(() -> pipelines.find("p"))
        .hasMessageEndingWith("and 2 more, which baton validate lists.");
  }

  @Test
  void aMissingOrEmptyFolderIsAFault() throws IOException {
    assertThat(folder.fault()).contains("This folder does not exist");
    Files.createDirectory(folder.dir());
    assertThat(folder.fault()).contains("has no .yaml or .yml file");
  }

  @Test
  void anEditIsSeenAtOnceEvenIfSizeAndTimestampStay() throws IOException {
    folder.write("1.sql", "SELECT 1").write("2.sql", "SELECT 2").job("sql: {file: 1.sql}");
    assertThat(query()).isEqualTo("SELECT 1");

    editQuietly("p.yaml", "1.sql", "2.sql");
    assertThat(query()).isEqualTo("SELECT 2");

    editQuietly("2.sql", "2", "3");
    assertThat(query()).isEqualTo("SELECT 3");

    Files.delete(folder.dir().resolve("2.sql"));
    assertThatThrownBy(this::query).hasMessageContaining("does not exist");

    folder.write("2.sql", "SELECT 4");
    assertThat(query()).isEqualTo("SELECT 4");

    Files.delete(folder.dir().resolve("p.yaml"));
    assertThatThrownBy(this::query).hasMessageContaining("There is no pipeline");
  }

  @Test
  void aPipelineIsNotCheckedAgainWhileItsFilesStay() {
    folder
        .write("q.sql", "SELECT 1")
        .job("sql: {file: q.sql}")
        .write("q.yaml", "name: q\njobs: {a: {CALL}}");
    Pipeline first = pipelines.find("p");

    folder.write("q.yaml", "name: q\njobs: {b: {CALL}}");
    pipelines.find("q");

    assertThat(pipelines.find("p")).isSameAs(first);
  }

  @Test
  void aPipelineThatAnotherStartPassedOverIsStillCheckedInFull() {
    folder.job("sql: {file: gone.sql}").write("q.yaml", "name: q\njobs: {a: {CALL}}");
    pipelines.find("q");

    assertThat(pipelines.load().faults()).hasSize(1);
    assertThatThrownBy(this::query).hasMessageContaining("\"gone.sql\" does not exist");
  }

  @Test
  void findsPipelinesInSubfoldersButNotEditorsDroppings() throws IOException {
    folder.job("CALL").write("team/deep/q.yml", "name: q\njobs: {a: {CALL}}");
    for (String dropping :
        new String[] {
          ".p.yaml.swp",
          "p.yaml~",
          "#p.yaml#",
          "._p.yaml",
          "~$p.yaml",
          "p.yaml.orig",
          ".github/ci.yml"
        }) {
      folder.write(dropping, "{");
    }
    Files.createSymbolicLink(folder.dir().resolve(".#p.yaml"), Path.of("lock"));
    Files.createSymbolicLink(folder.dir().resolve("team/loop"), Path.of(".."));

    assertThat(pipelines.load().faults()).isEmpty();
    assertThat(pipelines.load().pipelines()).extracting(Pipeline::name).containsExactly("p", "q");
  }

  @Test
  void twoFilesMayNotShareAName() {
    folder.job("CALL").write("copy.yaml", "name: P\njobs: {a: {CALL}}");

    assertThat(pipelines.load().pipelines()).isEmpty();
    assertThatThrownBy(() -> pipelines.find("p"))
        .hasMessageContainingAll("p.yaml:1: The name \"p\" is also", "copy.yaml:1");
  }

  @Test
  void twoPipelinesMayNotShareAStableName() {
    folder.write("q.sql", "SELECT 1").job("sql: {file: q.sql, publishAs: totals}");
    assertThat(query()).isEqualTo("SELECT 1");

    folder.write("q.yaml", "name: q\njobs: {b: {sql: {file: q.sql, publishAs: Totals}}}");

    assertThatThrownBy(this::query)
        .hasMessageContaining("a publishes as \"totals\", and so does b");
  }

  @Test
  void aConfigMapIsReadWholeWhileItIsSwapped() throws IOException {
    swapIn(0);
    Files.createSymbolicLink(folder.dir().resolve("p.yaml"), Path.of("..data/p.yaml"));
    Files.createSymbolicLink(folder.dir().resolve("sql"), Path.of("..data/sql"));
    Runnable reader =
        () -> {
          for (int i = 0; i < 300; i++) {
            Node.Job job = pipelines.find("p").jobs().get(0);
            assertThat(((SqlSpec) job.spec()).file().text().source())
                .isEqualTo("SELECT " + job.name());
          }
        };

    var readers = CompletableFuture.allOf(inThread(reader), inThread(reader));
    int version = 0;
    do {
      swapIn(++version);
    } while (version < 2000 && !readers.isDone());

    readers.join();
    assertThat(query()).isEqualTo("SELECT " + version);
  }

  private static CompletableFuture<Void> inThread(Runnable work) {
    return CompletableFuture.runAsync(work, task -> new Thread(task).start());
  }

  /** As the kubelet does it. */
  private void swapIn(int version) throws IOException {
    folder.write("..v" + version + "/sql/q.sql", "SELECT " + version);
    folder.write(
        "..v" + version + "/p.yaml", "name: p\njobs: {" + version + ": {sql: {file: sql/q.sql}}}");
    Path link =
        Files.createSymbolicLink(folder.dir().resolve("..data_tmp"), Path.of("..v" + version));
    Files.move(link, folder.dir().resolve("..data"), ATOMIC_MOVE);
  }

  private String query() {
    return ((SqlSpec) pipelines.find("p").jobs().get(0).spec()).file().text().source();
  }

  private void editQuietly(String name, String from, String to) throws IOException {
    Path file = folder.dir().resolve(name);
    FileTime time = Files.getLastModifiedTime(file);
    Files.writeString(file, Files.readString(file).replace(from, to));
    Files.setLastModifiedTime(file, time);
  }
}
