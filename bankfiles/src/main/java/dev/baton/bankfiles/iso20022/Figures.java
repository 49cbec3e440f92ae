package dev.baton.bankfiles.iso20022;

import dev.baton.bankfiles.payment.Money;
import java.math.BigDecimal;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/** A count and a sum, as a message states them and as they turn out. */
final class Figures {
  private @Nullable BigDecimal statedCount;
  private @Nullable BigDecimal statedSum;
  private long count;
  private BigDecimal sum = BigDecimal.ZERO;

  /** Uses up the element, keeping it if it states one of the two. */
  void note(Xml xml) throws XMLStreamException {
    switch (xml.name()) {
      case "NbOfTxs", "NbOfNtries" -> statedCount = xml.decimal();
      case "CtrlSum", "Sum" -> statedSum = xml.decimal();
      default -> xml.skip();
    }
  }

  void noteChildren(Xml xml) throws XMLStreamException {
    while (xml.child()) {
      note(xml);
    }
  }

  void add(@Nullable Money amount) {
    count++;
    sum = amount == null ? sum : sum.add(amount.major());
  }

  void check(Xml xml, String of) {
    xml.compare("a count of " + of, statedCount, BigDecimal.valueOf(count));
    xml.compare("a sum of " + of, statedSum, sum);
  }
}
