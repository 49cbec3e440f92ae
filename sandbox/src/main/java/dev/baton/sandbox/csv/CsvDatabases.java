package dev.baton.sandbox.csv;

import com.google.cloud.spanner.Dialect;
import dev.baton.definitions.spec.Form;
import dev.baton.sandbox.spanner.SpannerDatabase;
import dev.baton.sandbox.spanner.SpannerStandIn;
import dev.baton.workflows.Refusal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A folder of {@code DATABASE/TABLE.csv} files, as Spanner databases. */
public final class CsvDatabases {
  public static final CsvDatabases NONE = new CsvDatabases(Map.of());

  private static final String SUFFIX = ".csv";

  /** The rows never change, so a run can be for whatever dates they are about. */
  private static final Duration RETENTION = Duration.ofDays(36_500);

  private final Map<String, List<CsvTable>> databases;

  private CsvDatabases(Map<String, List<CsvTable>> databases) {
    this.databases = databases;
  }

  /**
   * @throws Refusal that names the file and line
   */
  public static CsvDatabases read(Path folder) {
    Map<String, List<CsvTable>> databases = new TreeMap<>();
    for (Path entry : list(folder)) {
      if (isCsv(entry)) {
        throw new Refusal(
            "%s is in no database. Move it to %s."
                .formatted(entry, folder.resolve("DATABASE").resolve(name(entry))));
      }
      if (Files.isDirectory(entry)) {
        for (Path file : list(entry).stream().filter(CsvDatabases::isCsv).toList()) {
          databases.computeIfAbsent(database(entry), name -> new ArrayList<>()).add(table(file));
        }
      }
    }
    return new CsvDatabases(databases);
  }

  public void writeTo(SpannerStandIn spanner) {
    databases.forEach(
        (name, tables) -> {
          SpannerDatabase database =
              spanner.createDatabase(name, Dialect.GOOGLE_STANDARD_SQL).retention(RETENTION);
          tables.forEach(table -> table.writeTo(database));
        });
  }

  /** A line for each table, with the types that were declared or inferred. */
  public List<String> describe() {
    List<String> lines = new ArrayList<>();
    databases.forEach(
        (name, tables) -> tables.forEach(table -> lines.add(name + "." + table.describe())));
    return lines;
  }

  private static String database(Path folder) {
    if (!Form.DATABASE.fits(name(folder))) {
      throw new Refusal(
          folder + ": a database's name has only letters, digits, _ and -. Rename the folder.");
    }
    return name(folder);
  }

  private static CsvTable table(Path file) {
    String name = name(file).substring(0, name(file).length() - SUFFIX.length());
    if (!name.matches("[\\w-]+(\\.[\\w-]+)?")) {
      throw new Refusal(
          file + ": name the file TABLE.csv or SCHEMA.TABLE.csv, in letters, digits, _ and -.");
    }
    return CsvTable.read(name, file);
  }

  /** Without hidden files and spreadsheets' lock files. */
  private static List<Path> list(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.filter(entry -> !name(entry).matches("[.~].*")).sorted().toList();
    } catch (IOException e) {
      throw new Refusal(
          folder + " is not a folder that can be read. It should hold DATABASE/TABLE.csv files.");
    }
  }

  private static boolean isCsv(Path file) {
    return name(file).toLowerCase(Locale.ROOT).endsWith(SUFFIX) && Files.isRegularFile(file);
  }

  private static String name(Path path) {
    return String.valueOf(path.getFileName());
  }
}
