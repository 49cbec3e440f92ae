package dev.baton.starter.cli;

import dev.baton.definitions.PipelineFolder;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The option that says where the pipelines are. */
@SuppressWarnings("NullAway.Init") // picocli fills the field.
final class Folder {
  @Option(
      names = "--pipelines",
      paramLabel = "DIR",
      defaultValue = ValidateCommand.DEFAULT_FOLDER,
      description = ValidateCommand.FOLDER_HELP)
  Path dir;

  PipelineFolder open() {
    return ValidateCommand.folder(dir);
  }
}
