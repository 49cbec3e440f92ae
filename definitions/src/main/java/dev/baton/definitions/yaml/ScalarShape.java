package dev.baton.definitions.yaml;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.definitions.spec.Names;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A value written as one piece of text.
 *
 * @param expected the words that follow "must be"
 * @param choices what to suggest in place of text that is not what is expected
 * @param secret whether such text may be a secret, which no fault repeats
 */
record ScalarShape(
    String expected, Parser parser, ObjectNode rules, Collection<String> choices, boolean secret)
    implements Shape {
  @FunctionalInterface
  interface Parser {
    /** Null if the text is not what is expected. */
    @Nullable Object parse(String text, Place place);
  }

  ScalarShape(String expected, Parser parser, ObjectNode rules) {
    this(expected, parser, rules, List.of(), false);
  }

  @Override
  public @Nullable Object bind(Place place) {
    if (!(place.value() instanceof Yaml.Scalar scalar) || scalar.isNull()) {
      place.mustBe(expected);
      return null;
    }
    Object value = parser.parse(scalar.text(), place);
    if (value == null) {
      String found = secret ? "" : ", not " + Names.quote(scalar.text());
      String mend = Names.suggest(scalar.text(), choices, "");
      place.fault(("must be " + expected + found + ". " + mend).strip());
    }
    return value;
  }

  @Override
  public ObjectNode schema() {
    return rules.deepCopy();
  }
}
