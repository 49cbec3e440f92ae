package dev.baton.sandbox;

import dev.baton.workflows.Refusal;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.springframework.util.FileSystemUtils;

/** A new folder for one command, so that it never writes over or deletes a file of the user's. */
public record Workspace(Path folder, boolean kept) implements AutoCloseable {
  /** The first free {@code dir/name-N}, or with no {@code dir} a temporary folder. */
  public static Workspace create(@Nullable Path dir, String name) {
    try {
      if (dir == null) {
        return new Workspace(Files.createTempDirectory("baton-" + name), false);
      }
      if (!Files.isDirectory(dir)) {
        Files.createDirectories(dir);
      }
      for (int number = 1; ; number++) {
        Path folder = dir.toAbsolutePath().resolve(name + "-" + number);
        try {
          return new Workspace(Files.createDirectory(folder), true);
        } catch (FileAlreadyExistsException taken) {
          // The next number may be free.
        }
      }
    } catch (IOException e) {
      throw new Refusal(
          "No folder can be made in %s. Give --dir a folder that you can write to."
              .formatted(dir == null ? System.getProperty("java.io.tmpdir") : dir));
    }
  }

  @Override
  public void close() throws IOException {
    if (!kept) {
      FileSystemUtils.deleteRecursively(folder);
    }
  }
}
