package dev.baton.definitions;

import dev.baton.definitions.yaml.Place;
import java.nio.file.Path;

/**
 * A table's name in a template or a query.
 *
 * @param key where the job gives the template, or the query's path
 */
record Mention(String table, Place key, Path file, int line) {
  /** As in: report reads {{ totals }} */
  String reads() {
    return key.node() + " reads {{ " + table + " }}";
  }

  Fault fault(String rest) {
    return new Fault(file, line, reads() + rest);
  }
}
