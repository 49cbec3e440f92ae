package dev.baton.definitions.spec;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A stretch of GoogleSQL, cut just finely enough to tell code from comments and strings.
 *
 * @param line where it starts, from 1
 */
public record SqlToken(Type type, String text, int line) {
  private static final Pattern AROUND_NAME = Pattern.compile("(?U)[`{}\\s]");

  /** In the order in which they are tried. Possessive loops keep long text off the stack. */
  public enum Type {
    SPACE("\\s++"),
    COMMENT("(?:--|#)[^\\n]*+|/\\*.*?\\*/"),
    // A backslash hides the next quote in raw strings too.
    STRING(
        "'''(?:[^'\\\\]++|\\\\.|'(?!''))*+'''|\"\"\"(?:[^\"\\\\]++|\\\\.|\"(?!\"\"))*+\"\"\""
            + "|(?!''')'(?:[^'\\\\\\n]++|\\\\.)*+'|(?!\"\"\")\"(?:[^\"\\\\\\n]++|\\\\.)*+\""),
    /** A {@code {{ name }}}, with the backticks that people put round a table's name, if any. */
    PLACE(Template.VALUE + "|`" + Template.VALUE + "`"),
    QUOTED_NAME("`(?:[^`\\\\\\n]++|\\\\.)*+`"),
    /** A comment, string or quoted name that never ends, and all that follows it. */
    UNCLOSED("(?:/\\*|['\"`]).*+"),
    /** A setting, or what was meant as a place. */
    BRACES("\\{\\{|\\$\\{"),
    PARAMETER("@\\w++"),
    WORD("(?:@@)?\\w++"),
    SYMBOL(".");

    private final Pattern pattern;

    Type(String regex) {
      pattern = Pattern.compile(regex, Pattern.DOTALL | Pattern.UNICODE_CHARACTER_CLASS);
    }
  }

  static List<SqlToken> split(String sql) {
    Type[] types = Type.values();
    Matcher[] matchers =
        Arrays.stream(types).map(t -> t.pattern.matcher(sql)).toArray(Matcher[]::new);
    List<SqlToken> tokens = new ArrayList<>();
    int line = 1;
    for (int at = 0; at < sql.length(); ) {
      int first = 0;
      while (!matchers[first].region(at, sql.length()).lookingAt()) {
        first++;
      }
      tokens.add(new SqlToken(types[first], matchers[first].group(), line));
      for (; at < matchers[first].end(); at++) {
        line += sql.charAt(at) == '\n' ? 1 : 0;
      }
    }
    return tokens;
  }

  public boolean isCode() {
    return type != Type.SPACE && type != Type.COMMENT;
  }

  public boolean isSemicolon() {
    return text.equals(";");
  }

  /** The name inside a {@link Type#PLACE}. */
  public String name() {
    return AROUND_NAME.matcher(text).replaceAll("");
  }
}
