package dev.baton.sandbox.demo;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import com.google.common.hash.Hashing;
import com.google.common.io.MoreFiles;
import dev.baton.workflows.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Keeps what the banks received in {@code DIR/bank/PARTNER/received/}. An earlier demo's files go,
 * since beside the new ones they would look like a second payment. Any other file stays.
 */
record ReceivedCopies(Path dir) {
  /** The hash and path of each file that the last demo left. */
  private static final String LIST = ".baton-demo-files";

  /** Makes the folders, so that a wrong {@code --dir} is refused before the demo plays. */
  static ReceivedCopies in(Path dir) {
    var copies = new ReceivedCopies(dir.toAbsolutePath());
    for (Market market : Market.values()) {
      try {
        Files.createDirectories(copies.folder(market));
      } catch (IOException e) {
        throw new Refusal(
            "The folder %s cannot be made. Give --dir another folder."
                .formatted(copies.folder(market)));
      }
    }
    return copies;
  }

  /** Copies each market's files from the folder that the function gives. */
  void replace(Function<Market, Path> received) throws IOException {
    Path list = dir.resolve(LIST);
    List<String> earlier = Files.exists(list) ? Files.readAllLines(list) : List.of();
    List<String> written = new ArrayList<>();
    for (Market market : Market.values()) {
      for (Path file : filesIn(folder(market))) {
        String name = "  " + dir.relativize(file);
        if (earlier.stream().anyMatch(it -> it.endsWith(name)) && earlier.contains(line(file))) {
          Files.delete(file);
        }
      }
      for (Path file : filesIn(received.apply(market))) {
        Path copy = folder(market).resolve(file.getFileName());
        for (int number = 2; Files.exists(copy, NOFOLLOW_LINKS); number++) {
          copy = copy.resolveSibling(file.getFileName() + "." + number);
        }
        written.add(line(Files.copy(file, copy)));
      }
    }
    Files.write(list, written);
  }

  private Path folder(Market market) {
    return dir.resolve("bank").resolve(market.partner()).resolve("received");
  }

  private String line(Path file) throws IOException {
    return MoreFiles.asByteSource(file).hash(Hashing.sha256()) + "  " + dir.relativize(file);
  }

  private static List<Path> filesIn(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.filter(entry -> Files.isRegularFile(entry, NOFOLLOW_LINKS)).sorted().toList();
    }
  }
}
