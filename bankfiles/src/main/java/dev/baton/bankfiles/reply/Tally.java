package dev.baton.bankfiles.reply;

import dev.baton.bankfiles.payment.Money;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers what a format finds in one file, in bounded memory, and passes its replies on. */
public final class Tally {
  private static final int MAX_FAULTS = 20;
  private static final int MAX_CODES = 1000;

  private final Consumer<Reply> replies;
  private final Map<Currency, Money> totals = new LinkedHashMap<>();
  private final Map<String, Map<String, Long>> codes = new HashMap<>();
  private final List<String> faults = new ArrayList<>();
  private long entries;
  private boolean complete = true;

  public Tally(Consumer<Reply> replies) {
    this.replies = replies;
  }

  public void reply(Draft draft) {
    replies.accept(draft.toReply());
  }

  public void entry(@Nullable Money amount) {
    entries++;
    if (amount != null) {
      add(amount);
    }
  }

  /** Adds to the totals. Adding zero makes an empty file's total 0 rather than unstated. */
  public void add(Money amount) {
    try {
      totals.merge(amount.currency(), amount, Money::plus);
    } catch (ArithmeticException overflow) {
      throw new UnreadableFile("The file's amounts add up to more than any total can hold.");
    }
  }

  public long entries() {
    return entries;
  }

  public void code(String code) {
    code("", code);
  }

  /** Counts a code in one of several named lists. */
  public void code(String list, String code) {
    if (!code.isEmpty()) {
      Map<String, Long> counts = codes.computeIfAbsent(list, unused -> new HashMap<>());
      counts.merge(code, 1L, Long::sum);
      if (counts.size() > MAX_CODES) {
        throw new UnreadableFile(
            "The file has over " + MAX_CODES + " different codes, which is the limit.");
      }
    }
  }

  public void fault(String fault) {
    if (faults.size() < MAX_FAULTS) {
      faults.add(fault);
    }
  }

  /** A header or trailer is not there. */
  public void missing(String part) {
    complete = false;
    String fault = "The file has no " + part + ", so it may be cut short.";
    if (!faults.contains(fault)) {
      fault(fault);
    }
  }

  public void compare(String where, String what, long stated, long counted) {
    if (stated != counted) {
      fault(where + " states " + what + " of " + stated + ", but the file has " + counted + ".");
    }
  }

  /** The end of the file, with the named lists of codes, or else the one list. */
  public Summary summary(String kind, String format, boolean paymentFile, String... lists) {
    String spelled =
        lists.length == 0
            ? spell("")
            : Stream.of(lists)
                .map(list -> list + "=" + spell(list))
                .collect(Collectors.joining(" "));
    return new Summary(
        kind,
        format,
        paymentFile,
        entries,
        List.copyOf(totals.values()),
        spelled,
        complete,
        List.copyOf(faults));
  }

  private String spell(String list) {
    Map<String, Long> counts = codes.get(list);
    return counts == null
        ? "-"
        : new TreeMap<>(counts)
            .entrySet().stream()
                .map(code -> code.getKey() + (code.getValue() > 1 ? "x" + code.getValue() : ""))
                .collect(Collectors.joining(","));
  }
}
