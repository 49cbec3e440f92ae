package dev.baton.definitions;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LimitsTest extends InFolder {
  @Test
  void refusesAliasesThatExpandWithoutEnd() {
    String levels = each(30, i -> "x-%d: &a%d [*a%d, *a%3$d, *a%3$d]\n".formatted(i + 1, i + 1, i));

    assertThat(folder.pipeline("x-0: &a0 [x]\n" + levels).fault()).contains("500000 values");
  }

  @Test
  void refusesALongTextThatIsAliasedOverAndOver() {
    folder.pipeline("x-a: &a " + "x".repeat(1_000_000) + "\nx-b: [" + "*a,".repeat(100) + "]");

    assertThat(folder.fault()).contains("500000 values");
  }

  @Test
  void refusesDeepNestingWhetherWrittenOrAliased() {
    assertThat(folder.pipeline("x-a: " + "[".repeat(100_000)).fault()).contains("64 levels");

    String chain = each(100, i -> "x-%d: &a%d [*a%d]\n".formatted(i + 1, i + 1, i));
    assertThat(folder.pipeline("x-0: &a0 x\n" + chain).fault()).contains("64 levels");
  }

  @Test
  void refusesLargeFiles() {
    assertThat(folder.pipeline("#".repeat(2 << 20)).fault()).contains("limit of 2 MiB");

    folder.write("q.sql", "SELECT 1" + " ".repeat(1 << 20)).job("sql: {file: q.sql}");
    assertThat(folder.fault()).contains("limit of 1 MiB");
  }

  @Test
  void aConductorTakes500NodesEvenInOneChain() {
    IntFunction<String> chain =
        n ->
            "jobs:\n"
                + each(n - 1, i -> "  j%d: {needs: j%d, CALL}\n".formatted(i, i + 1))
                + "  j"
                + (n - 1)
                + ": {CALL}";

    assertThat(folder.pipeline(chain.apply(500)).loaded().jobs()).hasSize(500);
    assertThat(folder.pipeline(chain.apply(501)).fault())
        .contains("501 nodes, past the limit of 500");
  }

  @Test
  void aPipelineTakes5000Nodes() {
    IntFunction<String> group =
        g ->
            "  g" + g + ":\n    jobs:\n" + each(499, i -> "      j%d_%d: {CALL}\n".formatted(g, i));
    String full = "jobs:\n" + each(10, group);

    assertThat(folder.pipeline(full).loaded().jobs()).hasSize(4990);
    assertThat(folder.pipeline(full + "  more: {CALL}").fault()).contains("limit of 5000 nodes");
  }

  @Test
  void aConductorTakes20000Needs() {
    IntFunction<String> layers =
        n ->
            "x-all: &all ["
                + each(100, i -> "a" + i + ",")
                + "]\njobs:\n"
                + each(100, i -> "  a" + i + ": {CALL}\n")
                + each(n, i -> "  b" + i + ": {needs: *all, CALL}\n");

    assertThat(folder.pipeline(layers.apply(200)).faults()).isEmpty();
    assertThat(folder.pipeline(layers.apply(201)).fault()).contains("limit of 20000");
  }

  @Test
  void conductorsNestTenDeep() {
    IntFunction<String> nest =
        n ->
            "jobs: "
                + each(n - 1, i -> "{c" + i + ": {jobs: ")
                + "{a: {CALL}}"
                + "}}".repeat(n - 1);

    assertThat(folder.pipeline(nest.apply(10)).faults()).isEmpty();
    assertThat(folder.pipeline(nest.apply(11)).fault()).contains("limit of 10 conductors");
  }

  @Test
  void refusesTooManyOrTooLongTags() {
    assertThat(folder.job("CALL, tags: {" + each(33, i -> "t" + i + ": x,") + "}").fault())
        .contains("limit of 32");
    assertThat(folder.job("CALL, tags: {t: " + "x".repeat(257) + "}").fault())
        .contains("limit of 256");
  }

  @Test
  void stopsAfter200FaultsAndSaysSo() {
    folder.job("CALL, " + each(5000, i -> "k" + i + ": x,"));

    assertThat(folder.faults()).hasSize(201).contains("p.yaml: Checking stopped after 200 faults.");
  }

  private static String each(int count, IntFunction<String> text) {
    return IntStream.range(0, count).mapToObj(text).collect(joining());
  }
}
