package dev.baton.definitions;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The files of one sort in a folder and those under it. Links are followed and hidden names are
 * not, so a ConfigMap's files are each found once.
 */
record FolderScan(List<Path> files, List<Fault> faults) {
  static final int MAX_FOLDERS = 2000;

  /** The predicate is given a file's name in lower case. */
  static FolderScan of(Path top, Predicate<String> wanted) {
    FolderScan scan = new FolderScan(new ArrayList<>(), new ArrayList<>());
    Set<Path> visited = new HashSet<>();
    Queue<Path> folders = new ArrayDeque<>(List.of(top));
    while (!folders.isEmpty()) {
      Path folder = folders.remove();
      try {
        if (visited.add(folder.toRealPath())) {
          scan.list(folder, wanted, folders);
        }
      } catch (IOException e) {
        scan.faults.add(new Fault(folder, 0, "The folder " + TextFile.cannotRead(e)));
      }
      if (visited.size() + folders.size() > MAX_FOLDERS) {
        String message = "It is past the limit of %d subfolders. Is it the pipelines' folder?";
        return new FolderScan(
            List.of(), List.of(new Fault(top, 0, message.formatted(MAX_FOLDERS))));
      }
    }
    Collections.sort(scan.files);
    return scan;
  }

  private void list(Path folder, Predicate<String> wanted, Queue<Path> folders) throws IOException {
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
      for (Path entry : entries) {
        String name = entry.getFileName().toString().toLowerCase(Locale.ROOT);
        if (name.startsWith(".") || name.startsWith("~") || name.equals("lost+found")) {
          continue;
        }
        // Most entries are SQL files, and asking the system about each would be most of the cost.
        if ((wanted.test(name) || !name.endsWith(".sql")) && Files.isDirectory(entry)) {
          folders.add(entry);
        } else if (wanted.test(name)) {
          files.add(entry);
        }
      }
    } catch (DirectoryIteratorException e) {
      throw e.getCause();
    }
  }
}
