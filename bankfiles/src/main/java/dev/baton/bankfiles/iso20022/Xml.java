package dev.baton.bankfiles.iso20022;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import dev.baton.bankfiles.payment.Money;
import dev.baton.bankfiles.reply.Dates;
import dev.baton.bankfiles.reply.Tally;
import dev.baton.bankfiles.reply.UnreadableFile;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Currency;
import java.util.Objects;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.codehaus.stax2.XMLInputFactory2;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over XML by local names, in bounded memory. After {@link #child} gives an element, the
 * caller must use it up: by a loop over its children, or by one of the other methods.
 */
final class Xml {
  private static final int MAX_DEPTH = 64;
  private static final int MAX_TOKEN = 1 << 20;
  private static final int MAX_TEXT = 4096;
  private static final XMLInputFactory FACTORY = new InputFactoryImpl();

  static {
    FACTORY.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    FACTORY.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
    // Lazy parsing would throw unchecked exceptions that quote the file.
    FACTORY.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
  }

  private final XMLStreamReader in;
  private final Tally tally;
  private final Dates dates = new Dates("yyyy-MM-dd");
  private long sinceToken;
  private int depth;

  Xml(InputStream stream, Tally tally) throws XMLStreamException {
    this.tally = tally;
    in =
        FACTORY.createXMLStreamReader(
            new FilterInputStream(stream) {
              @Override
              public int read(byte[] bytes, int from, int length) throws IOException {
                int read = super.read(bytes, from, length);
                sinceToken += read;
                if (sinceToken > MAX_TOKEN) {
                  throw new UnreadableFile(
                      "The file has a tag or text longer than 1 MiB, which is the limit.");
                }
                return read;
              }
            });
  }

  /** Moves to the next child element, or past the end of this one. */
  boolean child() throws XMLStreamException {
    while (true) {
      int event = next();
      if (event == XMLStreamConstants.START_ELEMENT) {
        return true;
      }
      if (event == XMLStreamConstants.END_ELEMENT || event == XMLStreamConstants.END_DOCUMENT) {
        return false;
      }
    }
  }

  boolean inDocument() throws XMLStreamException {
    return in.hasNext();
  }

  String name() {
    return in.getLocalName();
  }

  String namespace() {
    return Objects.requireNonNullElse(in.getNamespaceURI(), "");
  }

  String where() {
    return "Line " + in.getLocation().getLineNumber();
  }

  void skip() throws XMLStreamException {
    for (int outside = depth - 1; depth > outside; ) {
      next();
    }
  }

  /** All the text inside, so {@code <Sts>BOOK} and {@code <Sts><Cd>BOOK} read alike. */
  String text() throws XMLStreamException {
    String text = "";
    for (int outside = depth - 1; depth > outside; ) {
      int event = next();
      if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
        text = text.isBlank() ? in.getText() : join(text, "", in.getText());
      }
    }
    return text.strip();
  }

  /** The text of the first element with one of these names at any depth inside, or empty. */
  String find(String name, String otherName) throws XMLStreamException {
    String found = "";
    for (int outside = depth - 1; depth > outside; ) {
      if (next() == XMLStreamConstants.START_ELEMENT
          && found.isEmpty()
          && (name().equals(name) || name().equals(otherName))) {
        found = text();
      }
    }
    return found;
  }

  String find(String name) throws XMLStreamException {
    return find(name, name);
  }

  /** The IBAN or other number of an account. */
  String account() throws XMLStreamException {
    String number = "";
    while (child()) {
      if (name().equals("Id")) {
        number = find("IBAN", "Id");
      } else {
        skip();
      }
    }
    return number;
  }

  @Nullable LocalDate date(String text, @Nullable LocalDate otherwise) {
    return dates.read(text.substring(0, Math.min(10, text.length())), otherwise);
  }

  /** The amount of this element, or else the first inside it. */
  @Nullable Money amount() throws XMLStreamException {
    String currency = in.getAttributeValue(null, "Ccy");
    if (currency == null) {
      Money first = null;
      while (child()) {
        Money inner = amount();
        first = first == null ? inner : first;
      }
      return first;
    }
    BigDecimal major = decimal();
    try {
      return Money.ofMajor(Currency.getInstance(currency), major.abs());
    } catch (IllegalArgumentException | ArithmeticException inexact) {
      tally.fault(
          where()
              + " has an amount that is not whole minor units of a known currency. It is left out, not rounded.");
      return null;
    }
  }

  BigDecimal decimal() throws XMLStreamException {
    String text = text();
    try {
      // An exponent or a long number could take minutes to expand.
      if (text.length() <= 40 && text.indexOf('e') < 0 && text.indexOf('E') < 0) {
        return new BigDecimal(text);
      }
    } catch (NumberFormatException notANumber) {
      // Refused below, without the text.
    }
    throw new UnreadableFile(where() + " should have a number such as 1234.50.");
  }

  /** Reports a fault if a stated figure is not the counted one. */
  void compare(String what, @Nullable BigDecimal stated, BigDecimal counted) {
    if (stated != null && stated.compareTo(counted) != 0) {
      tally.fault(
          where()
              + " ends a part that states "
              + what
              + " of "
              + stated.toPlainString()
              + ", but has "
              + counted.toPlainString()
              + ".");
    }
  }

  /** Both texts, or just the first once it is long enough. */
  static String join(String first, String between, String second) {
    return first.length() > MAX_TEXT ? first : first + between + second;
  }

  private int next() throws XMLStreamException {
    int event = in.next();
    sinceToken = 0;
    if (event == XMLStreamConstants.START_ELEMENT && ++depth > MAX_DEPTH) {
      throw new UnreadableFile(
          where() + " is nested over " + MAX_DEPTH + " elements deep, which is the limit.");
    } else if (event == XMLStreamConstants.END_ELEMENT) {
      depth--;
    } else if (event == XMLStreamConstants.DTD) {
      throw new UnreadableFile(
          "The file has a DOCTYPE. Banks' files have none, and Baton reads no DTD.");
    }
    return event;
  }
}
