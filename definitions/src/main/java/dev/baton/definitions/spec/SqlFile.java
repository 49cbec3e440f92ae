package dev.baton.definitions.spec;

import java.util.ArrayList;
import java.util.List;

/** A SQL file: in YAML its path, and once loaded also its text, with LF line ends and no BOM. */
public record SqlFile(String path, Template text) {
  /** The parameters that every query may use. */
  public static final List<String> PARAMETERS = List.of("as_of", "business_date");

  public List<SqlToken> tokens() {
    return SqlToken.split(text.source());
  }

  /**
   * The query as text and tables. Comments and strings stay text, whatever they hold. Backticks
   * round a table are left out, and so are the semicolon and comments at the end, so that the query
   * can stand inside another.
   */
  public List<Template.Part> parts() {
    List<Template.Part> parts = new ArrayList<>();
    StringBuilder plain = new StringBuilder();
    List<SqlToken> tokens = tokens();
    int end = tokens.size();
    while (end > 0 && (!tokens.get(end - 1).isCode() || tokens.get(end - 1).isSemicolon())) {
      end--;
    }
    for (SqlToken token : tokens.subList(0, end)) {
      if (token.type() == SqlToken.Type.PLACE) {
        parts.add(new Template.Text(plain.toString()));
        parts.add(new Template.Value(token.name()));
        plain.setLength(0);
      } else {
        plain.append(token.text());
      }
    }
    parts.add(new Template.Text(plain.toString()));
    return parts;
  }
}
