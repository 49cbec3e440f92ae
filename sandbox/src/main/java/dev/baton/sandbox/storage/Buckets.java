package dev.baton.sandbox.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Objects as files. An object appears whole when its upload ends, and not before. */
final class Buckets {
  private static final int QUANTUM = 256 * 1024;
  private static final Pattern RANGE = Pattern.compile("bytes (?:(\\d+)-\\d+|\\*)/(\\d+|\\*)");

  /** An object on its way in. */
  record Upload(String bucket, String name, boolean createOnly, Path part) {}

  private final Path folder;
  private final Path parts;
  private final Map<String, Upload> uploads = new ConcurrentHashMap<>();

  Buckets(Path folder) throws IOException {
    this.folder = folder.toAbsolutePath().normalize();
    this.parts = Files.createDirectories(this.folder.resolve(".uploads"));
  }

  Path existing(String bucket, String name) {
    Path file = file(bucket, name);
    if (!Files.isRegularFile(file)) {
      throw new Refused(404, "No such object: " + bucket + "/" + name);
    }
    return file;
  }

  List<String> names(String bucket, String prefix) {
    var names = new ArrayList<String>();
    collect(root(bucket).toFile(), "", prefix, names);
    names.sort(null);
    return names;
  }

  // Files.walk would throw on an object that is deleted meanwhile.
  private static void collect(File directory, String path, String prefix, List<String> names) {
    File[] entries = directory.listFiles();
    for (File entry : entries == null ? new File[0] : entries) {
      String name = path + entry.getName();
      if (entry.isDirectory() && (prefix.startsWith(name) || name.startsWith(prefix))) {
        collect(entry, name + "/", prefix, names);
      } else if (entry.isFile() && name.startsWith(prefix)) {
        names.add(name);
      }
    }
  }

  String begin(String bucket, String name, boolean createOnly) throws IOException {
    vacant(bucket, name, createOnly);
    Path part = Files.createTempFile(parts, "", "");
    String id = part.getFileName().toString();
    uploads.put(id, new Upload(bucket, name, createOnly, part));
    return id;
  }

  Upload upload(@Nullable String id) {
    Upload upload = id == null ? null : uploads.get(id);
    if (upload == null) {
      throw new Refused(404, "No such upload.");
    }
    return upload;
  }

  /** Adds a chunk, and returns whether the object is now finished. */
  boolean append(Upload upload, String contentRange, InputStream chunk) throws IOException {
    var range = RANGE.matcher(contentRange);
    if (!range.matches()) {
      throw new Refused(400, "Failed to parse Content-Range header.");
    }
    if (range.group(1) != null && Long.parseLong(range.group(1)) != Files.size(upload.part())) {
      throw new Refused(400, "The chunk does not start where the upload ends.");
    }
    try (var out = Files.newOutputStream(upload.part(), APPEND)) {
      chunk.transferTo(out);
    }
    long size = Files.size(upload.part());
    boolean last = !range.group(2).equals("*");
    if (last ? size != Long.parseLong(range.group(2)) : size % QUANTUM != 0) {
      throw new Refused(400, "The chunk has the wrong size.");
    }
    if (last) {
      finish(upload);
    }
    return last;
  }

  private synchronized void finish(Upload upload) throws IOException {
    Path file = vacant(upload.bucket(), upload.name(), upload.createOnly());
    Files.createDirectories(file.getParent());
    Files.move(upload.part(), file, ATOMIC_MOVE);
    uploads.remove(upload.part().getFileName().toString());
  }

  private Path vacant(String bucket, String name, boolean createOnly) {
    Path file = file(bucket, name);
    if (createOnly && Files.exists(file)) {
      throw new Refused(412, "At least one of the pre-conditions you specified did not hold.");
    }
    return file;
  }

  private Path file(String bucket, String name) {
    Path root = root(bucket);
    Path file = root.resolve(name).normalize();
    if (!file.startsWith(root) || name.getBytes(UTF_8).length > 1024) {
      throw new Refused(400, "The object name is not valid.");
    }
    return file;
  }

  private Path root(String bucket) {
    if (!bucket.matches("[a-z0-9][a-z0-9._-]+") || !Files.isDirectory(folder.resolve(bucket))) {
      throw new Refused(404, "The specified bucket does not exist.");
    }
    return folder.resolve(bucket);
  }
}
