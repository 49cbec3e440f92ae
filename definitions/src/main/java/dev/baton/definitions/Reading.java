package dev.baton.definitions;

import dev.baton.definitions.spec.Names;
import dev.baton.definitions.spec.SqlFile;
import dev.baton.definitions.spec.SqlToken;
import dev.baton.definitions.spec.Template;
import dev.baton.definitions.yaml.Place;
import dev.baton.definitions.yaml.YamlReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One reading of one pipeline: it gathers the faults, and the tables that each job names. */
final class Reading implements Place.Context {
  static final int MAX_FAULTS = 200;

  /** Ends a reading that is past a limit, after the fault that says so. */
  static final class Ended extends RuntimeException {}

  private record Use(String path, List<String> ownParameters) {}

  private record Query(SqlFile file, List<SqlToken> tables) {}

  private final Path file;
  private final @Nullable SqlFolder sql;
  private final Set<Fault> found = new LinkedHashSet<>();
  private final Map<Use, Query> queries = new HashMap<>();
  private final List<Mention> mentions = new ArrayList<>();
  private @Nullable List<String> sqlPaths;
  private int reported;

  /** Without a folder, each SQL file is taken to be right and to name no table. */
  Reading(Path file, @Nullable SqlFolder sql) {
    this.file = file;
    this.sql = sql;
  }

  Path file() {
    return file;
  }

  /** The mapping that the file holds, unless a fault says why it holds none. */
  Optional<Place> top(TextFile source, String label, String expected) {
    try {
      return YamlReader.read(source.text(), this)
          .map(yaml -> new Place(this, label, "", yaml.line(), yaml))
          .filter(top -> top.requireMapping(expected));
    } catch (TextFile.Unusable e) {
      fault(0, "The file " + e.getMessage());
      return Optional.empty();
    }
  }

  @Override
  public void fault(int line, String message) {
    add(new Fault(file, line, message));
  }

  void add(Fault fault) {
    reported++;
    if (found.size() == MAX_FAULTS) {
      found.add(new Fault(file, 0, "Checking stopped after " + MAX_FAULTS + " faults."));
      throw new Ended();
    }
    found.add(fault);
  }

  @Override
  public int faults() {
    return reported;
  }

  List<Fault> found() {
    return List.copyOf(found);
  }

  /** Those since the last call. */
  List<Mention> takeMentions() {
    List<Mention> taken = List.copyOf(mentions);
    mentions.clear();
    return taken;
  }

  @Override
  public Template template(String text, Place place) {
    Template template = new Template(text);
    if (template.malformed()) {
      place.fault(
          "has a malformed {{ or ${. Write {{ name }} or ${setting}, or {{ '{{' }} for the braces"
              + " themselves.");
    }
    for (Template.Part part : template.parts()) {
      if (part instanceof Template.Value value && !Template.RUN_VALUES.contains(value.name())) {
        mentions.add(new Mention(value.name(), place, file, place.line()));
      }
    }
    return template;
  }

  @Override
  public SqlFile sqlFile(String path, List<String> ownParameters, Place place) {
    SqlFile empty = new SqlFile(path, new Template(""));
    if (sql == null) {
      return empty;
    }
    try {
      Query query = query(sql, new Use(path, ownParameters));
      for (SqlToken table : query.tables) {
        mentions.add(new Mention(table.name(), place, sql.locate(path), table.line()));
      }
      return query.file;
    } catch (TextFile.Unusable e) {
      place.fault((Names.quote(path) + " " + e.getMessage() + " " + otherPath(sql, path)).strip());
      return empty;
    }
  }

  private Query query(SqlFolder sql, Use use) throws TextFile.Unusable {
    Query query = queries.get(use);
    if (query == null) {
      SqlFile read = new SqlFile(use.path, new Template(sql.text(use.path)));
      Path at = sql.locate(use.path);
      SqlRules rules = new SqlRules(use.ownParameters);
      query = new Query(read, rules.check(read, (line, text) -> add(new Fault(at, line, text))));
      queries.put(use, query);
    }
    return query;
  }

  private String otherPath(SqlFolder sql, String path) {
    if (!path.endsWith(".sql")) {
      return "The query goes in a .sql file, and its path here.";
    }
    if (sqlPaths == null) {
      sqlPaths = sql.paths();
    }
    if (sqlPaths.contains(path)) {
      return "";
    }
    return Names.suggest(path, sqlPaths, "A path starts from the folder of the YAML file.");
  }
}
