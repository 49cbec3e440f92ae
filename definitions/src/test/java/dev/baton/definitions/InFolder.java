package dev.baton.definitions;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test an empty folder of pipelines, with room beside it. */
abstract class InFolder {
  @TempDir Path temp;
  Folder folder;

  @BeforeEach
  void emptyFolder() {
    folder = new Folder(temp.resolve("pipelines"));
  }
}
