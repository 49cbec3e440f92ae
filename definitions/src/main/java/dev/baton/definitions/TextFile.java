package dev.baton.definitions;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** What a file held when it was read, or why it could not be read. */
final class TextFile {
  private static final int MIB = 1 << 20;

  private final byte[] bytes;
  private final @Nullable String problem;

  /** The message continues a sentence about the file. */
  static final class Unusable extends Exception {
    Unusable(String message) {
      super(message);
    }
  }

  private TextFile(byte[] bytes, @Nullable String problem) {
    this.bytes = bytes;
    this.problem = problem;
  }

  static TextFile unusable(String problem) {
    return new TextFile(new byte[0], problem);
  }

  static TextFile read(Path file, int maxMib) {
    // Opening a pipe or a device could block for ever.
    if (!Files.isRegularFile(file)) {
      return unusable(Files.exists(file) ? "is not a regular file." : "does not exist.");
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(maxMib * MIB + 1);
      return bytes.length > maxMib * MIB
          ? unusable("is past the limit of " + maxMib + " MiB. Split it.")
          : new TextFile(bytes, null);
    } catch (IOException e) {
      return unusable(cannotRead(e));
    }
  }

  static String cannotRead(IOException e) {
    return "cannot be read: "
        + (e instanceof AccessDeniedException ? "permission denied" : e)
        + ".";
  }

  /** With LF line ends and no byte-order mark. */
  String text() throws Unusable {
    if (problem != null) {
      throw new Unusable(problem);
    }
    StringWriter text = new StringWriter(bytes.length);
    try (var reader = new YamlUnicodeReader(new ByteArrayInputStream(bytes))) {
      reader.transferTo(text);
    } catch (CharacterCodingException e) {
      throw new Unusable("is not UTF-8 text. Save it as UTF-8.");
    } catch (IOException e) {
      throw new Unusable(cannotRead(e));
    }
    return text.toString().replace("\r\n", "\n").replace('\r', '\n');
  }

  boolean sameAs(TextFile other) {
    return Arrays.equals(bytes, other.bytes) && Objects.equals(problem, other.problem);
  }
}
