package dev.baton.definitions;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads one pipeline's SQL files, and remembers what they held. */
final class SqlFolder {
  /** BigQuery takes no longer query. */
  static final int MAX_MIB = 1;

  private final Path folder;
  private final Path yaml;
  private final Map<String, TextFile> seen = new HashMap<>();

  SqlFolder(Path folder, Path yaml) {
    this.folder = folder;
    this.yaml = yaml;
  }

  Path locate(String path) {
    return yaml.resolveSibling(path).normalize();
  }

  String text(String path) throws TextFile.Unusable {
    return seen.computeIfAbsent(path, this::read).text();
  }

  boolean unchanged() {
    return seen.entrySet().stream().allMatch(was -> was.getValue().sameAs(read(was.getKey())));
  }

  /** The SQL files near the pipeline's own file, as it would name them. */
  List<String> paths() {
    Path base = yaml.toAbsolutePath().resolveSibling("");
    return FolderScan.of(base, name -> name.endsWith(".sql")).files().stream()
        .map(file -> base.relativize(file).toString())
        .toList();
  }

  private TextFile read(String path) {
    try {
      Path file = locate(path).toAbsolutePath().normalize();
      if (Path.of(path).isAbsolute() || !file.startsWith(folder.toAbsolutePath().normalize())) {
        return TextFile.unusable(
            "must be a relative path that stays inside the pipelines' folder.");
      }
      if (Files.exists(file) && !file.toRealPath().startsWith(folder.toRealPath())) {
        return TextFile.unusable("is a link out of the pipelines' folder. Copy the file in.");
      }
      return TextFile.read(file, MAX_MIB);
    } catch (InvalidPathException e) {
      return TextFile.unusable("is not a path here. Rename it in ASCII, or use a UTF-8 locale.");
    } catch (IOException e) {
      return TextFile.unusable(TextFile.cannotRead(e));
    }
  }
}
