package dev.baton.starter.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.baton.ledger.money.Books;
import dev.baton.ledger.money.Doubts;
import dev.baton.ledger.money.Inbox;
import dev.baton.ledger.money.ReplyFiles;
import dev.baton.workflows.Refusal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "list",
    description = "List files that are set aside, payouts in doubt and unmatched replies.")
final class ListRepliesCommand extends Connected {
  @Parameters(arity = "0..1", paramLabel = "PARTNER", description = "Default: every partner.")
  @Nullable String partner;

  @Option(
      names = "--limit",
      paramLabel = "N",
      defaultValue = "20",
      description = "How many of each kind. Default: 20.")
  int limit;

  private final ArrayNode items = JsonNodeFactory.instance.arrayNode();
  private final List<String> lines = new ArrayList<>();

  @Override
  public Integer call() {
    if (limit < 1) {
      throw new Refusal("--limit must be 1 or more.");
    }
    Books books = connections.ledger().books();
    if (partner != null) {
      books.require(partner);
    }
    (partner == null ? books.partners() : List.of(partner))
        .forEach(name -> list(books.inbox(), name));
    print(items, lines.isEmpty() ? "No reply waits for a person." : String.join("\n", lines));
    return 0;
  }

  private void list(Inbox inbox, String name) {
    for (ReplyFiles.ReplyFile file : inbox.files().unread(name)) {
      add(
          file.state() == ReplyFiles.State.SET_ASIDE ? "set aside" : "to read",
          file.id(),
          "%s It came at %s as %s, and is kept at %s."
              .formatted(
                  file.why(),
                  file.received().at(),
                  mask(file.received().name()),
                  file.received().object()));
    }
    for (Doubts.Doubt doubt : inbox.doubts().of(name)) {
      inbox
          .doubts()
          .payouts(doubt.file(), limit)
          .forEach(payout -> add("in doubt", doubt.file().id(), payout));
      more(doubt.payouts());
    }
    for (ReplyFiles.Unmatched reply : inbox.files().unmatched(name, limit)) {
      add(
          reply.why() == null ? "foreign" : "unmatched",
          reply.source(),
          "%s %s for %s%s: %s"
              .formatted(
                  reply.meaning().toLowerCase(Locale.ROOT),
                  reply.code(),
                  reply.subject().isEmpty() ? "no reference" : mask(reply.subject()),
                  reply.amount() == null ? "" : ", " + reply.amount(),
                  Objects.requireNonNullElse(reply.why(), "it names nothing of Baton's")));
    }
    more(inbox.files().countUnmatched(name, true) + inbox.files().countUnmatched(name, false));
  }

  private void add(String kind, String file, String what) {
    items.addObject().put("kind", kind).put("file", file).put("what", what);
    lines.add("%-10s %s  %s".formatted(kind, file, what));
  }

  private void more(long all) {
    if (all > limit) {
      lines.add("and " + (all - limit) + " more; see --limit");
    }
  }

  /** A bank's own text may hold an account number. A payout's reference is shown whole. */
  private static String mask(String text) {
    return text.matches("[B-Z][B-Z2-9]{7}\\d{7}|trace \\d+")
        ? text
        : text.replaceAll("\\d(?=[\\d -]{4})", "*");
  }
}
