package dev.baton.sandbox.bigquery;

import com.google.common.base.Splitter;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The functions in {@code functions.txt}. Any other is refused, even if DuckDB has one of the same
 * name, since it may answer differently.
 */
final class Functions {
  private static final Pattern LINE = Pattern.compile("([\\w|]+)\\((.*?)\\) += (.+)");
  private static final Pattern PLACE = Pattern.compile("\\{(\\d|name|over|/)}|<(\\d)>");

  /** The elements that mean the same to both. */
  private static final String TIME_FORMAT = "(?-i)'([^%]|%[%YmdHMSyjaAbBpIuwUWVGFTR])*'";

  private static final List<Form> FORMS =
      Duck.resource("functions.txt").lines().flatMap(Functions::forms).toList();

  /** One way to call a function: a pattern for each argument, where {@code _} is any. */
  private record Form(String name, List<String> arguments, String template) {
    boolean takes(List<List<Token>> given) {
      return arguments.equals(List.of("..."))
          || (given.size() == arguments.size()
              && IntStream.range(0, given.size())
                  .allMatch(
                      i ->
                          arguments.get(i).equals("_")
                              || Token.source(given.get(i)).matches("(?i)" + arguments.get(i))));
    }
  }

  private Functions() {}

  static String call(String name, List<Token> inside, String over, Translator translator) {
    boolean same =
        FORMS.stream().anyMatch(form -> form.name.equals(name) && form.template.equals("same"));
    return same
        ? name + "(" + translator.translate(inside) + ")" + over
        : fill(name, Token.split(inside, ","), over, translator);
  }

  static String fill(String name, List<List<Token>> arguments, String over, Translator translator) {
    List<Form> named = FORMS.stream().filter(form -> form.name.equals(name)).toList();
    String what = "the function " + name + (named.isEmpty() ? "" : " with these arguments");
    Form form =
        named.stream()
            .filter(candidate -> candidate.takes(arguments))
            .filter(candidate -> over.isEmpty() || candidate.template.contains("{over}"))
            .findFirst()
            .orElseThrow(() -> ApiError.unsupported(what));
    String sql =
        PLACE
            .matcher(form.template)
            .replaceAll(
                place ->
                    Matcher.quoteReplacement(
                        place.group(2) != null
                            ? Token.source(arguments.get(Integer.parseInt(place.group(2)) - 1))
                            : switch (place.group(1)) {
                              case "name" -> name;
                              case "over" -> over;
                              case "/" -> translator.dividedBy();
                              default ->
                                  translator.translate(
                                      arguments.get(Integer.parseInt(place.group(1)) - 1));
                            }));
    return "(" + sql + ")";
  }

  private static Stream<Form> forms(String line) {
    if (line.isBlank() || line.startsWith("#")) {
      return Stream.empty();
    }
    Matcher parts = LINE.matcher(line);
    if (!parts.matches()) {
      throw new IllegalStateException("functions.txt cannot be read at: " + line);
    }
    List<String> arguments =
        Splitter.on(", ")
            .omitEmptyStrings()
            .splitToList(parts.group(2).replace("FORMAT", TIME_FORMAT));
    return Splitter.on('|')
        .splitToStream(parts.group(1))
        .map(name -> new Form(name, arguments, parts.group(3)));
  }
}
