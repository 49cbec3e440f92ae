package dev.baton.activities.partner.setting;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.baton.activities.job.JobFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A key or password. One in a file is read at each use, so rotating it needs no restart. */
public final class Secret {
  private final String setting;
  private final String value;
  private final boolean inFile;

  Secret(String setting, String value, boolean inFile) {
    this.setting = setting;
    this.value = value;
    this.inFile = inFile;
  }

  public byte[] bytes() {
    try {
      return inFile ? Files.readAllBytes(Path.of(value)) : value.getBytes(UTF_8);
    } catch (IOException e) {
      // The path is left out, since it may be the secret itself under the wrong key.
      throw JobFailure.halt(setting + " names a file that the worker cannot read.");
    }
  }

  /** Without the line end that editors add. */
  public String text() {
    return new String(bytes(), UTF_8).replaceFirst("\\r?\\n\\z", "");
  }

  /** The name of its setting. */
  @Override
  public String toString() {
    return setting;
  }
}
