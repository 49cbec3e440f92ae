package dev.baton.starter.cli;

import static dev.baton.ledger.money.Amounts.count;
import static dev.baton.ledger.money.Amounts.money;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.ledger.Json;
import dev.baton.ledger.money.Fact;
import dev.baton.ledger.money.FileIndex;
import dev.baton.ledger.money.PaymentFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A payment file, for people and for programs. */
record FileView(FileIndex.Listed listed) {
  PaymentFile file() {
    return listed.record().file();
  }

  String line() {
    PaymentFile file = file();
    return "%-16s %-9s due %s %18s %22s  %s"
        .formatted(
            file.id(),
            state(),
            file.valueDate(),
            count(file.payouts(), "payout"),
            money(file.total(), listed.currency()),
            file.name());
  }

  String text(List<Fact> history, List<FileIndex.Line> payouts) {
    PaymentFile file = file();
    List<String> lines = new ArrayList<>();
    lines.add(line());
    lines.add("Compiled by " + listed.run() + ". The bank knows it as " + file.bankId() + ".");
    lines.add("In the bucket at " + file.folder() + ", with SHA-256 " + file.sha256());
    lines.add("");
    lines.add("  " + file.builtAt() + "  built");
    for (Fact fact : history) {
      JsonNode told = tree(fact);
      lines.add(
          "  %s  %s  %s"
              .formatted(
                  told.path("at").asText(),
                  told.path("fact").asText().replace("notD", "not d"),
                  told.path("why").asText())
              .stripTrailing());
    }
    lines.add("");
    for (FileIndex.Line payout : payouts) {
      lines.add(
          "  %s  %-9s %18s  %s  %s"
              .formatted(
                  payout.reference(),
                  payout.state(),
                  money(payout.amount(), listed.currency()),
                  payout.account(),
                  payout.payee()));
    }
    if (payouts.size() < file.payouts()) {
      lines.add("  and " + (file.payouts() - payouts.size()) + " more. --limit N lists them.");
    }
    return String.join("\n", lines);
  }

  ObjectNode json() {
    ObjectNode json = (ObjectNode) tree(file());
    json.set("deliveredAt", tree(listed.record().deliveredAt()));
    return json.put("state", state())
        .put("intents", listed.record().intents())
        .put("currency", listed.currency())
        .put("run", listed.run().toString());
  }

  ObjectNode json(List<Fact> history, List<FileIndex.Line> payouts) {
    ObjectNode json = json();
    json.putArray("history").addAll(history.stream().map(FileView::tree).toList());
    return json.set("items", tree(payouts));
  }

  private String state() {
    return listed.record().state().name().toLowerCase(Locale.ROOT);
  }

  private static JsonNode tree(@Nullable Object value) {
    return Json.read(Json.write(value), JsonNode.class);
  }
}
