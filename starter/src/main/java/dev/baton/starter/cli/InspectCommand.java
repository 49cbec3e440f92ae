package dev.baton.starter.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.bankfiles.BankFiles;
import dev.baton.bankfiles.payment.Money;
import dev.baton.bankfiles.reply.Meaning;
import dev.baton.bankfiles.reply.Reply;
import dev.baton.bankfiles.reply.Summary;
import dev.baton.bankfiles.reply.UnreadableFile;
import dev.baton.workflows.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code baton inspect}: what a bank file holds, with no account number in sight. */
@Command(name = "inspect", description = "Summarise a payment file, a bank's reply or a statement.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
public final class InspectCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "FILE",
      description = "NACHA, CPA 005, ABA, CNAB 240, BAI2 or ISO 20022.")
  Path file;

  @Option(names = "--json", description = "Print JSON.")
  boolean json;

  @Option(
      names = "--limit",
      paramLabel = "N",
      defaultValue = "20",
      description = "How many items to list. Default: 20.")
  int limit;

  private final List<Reply> listed = new ArrayList<>();
  private final Map<Meaning, Long> meanings = new EnumMap<>(Meaning.class);

  @Override
  public Integer call() {
    Summary summary = read();
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(json(summary));
    } else {
      // The file's text must not be able to steer the terminal.
      text(summary).forEach(line -> out.println(line.replaceAll("\\p{Cc}", "?")));
    }
    out.flush();
    return summary.complete() ? 0 : Cli.FAILED;
  }

  private Summary read() {
    try (InputStream in = Files.newInputStream(file)) {
      if (Files.size(file) > BankFiles.MAX_BYTES) {
        throw new Refusal(file + " is larger than 4 GiB, which is the limit.");
      }
      return BankFiles.read(
          in,
          reply -> {
            meanings.merge(reply.meaning(), 1L, Long::sum);
            if (listed.size() < limit) {
              listed.add(reply);
            }
          });
    } catch (UnreadableFile unreadable) {
      throw new Refusal(file + ": " + unreadable.getMessage());
    } catch (NoSuchFileException missing) {
      throw new Refusal(file + " does not exist.");
    } catch (AccessDeniedException denied) {
      throw new Refusal(file + " cannot be read: permission denied.");
    } catch (IOException failure) {
      throw new Refusal(file + " cannot be read: " + failure.getMessage());
    }
  }

  private List<String> text(Summary summary) {
    List<String> lines = new ArrayList<>();
    String format = summary.format();
    lines.add(
        "Format   "
            + (format.startsWith(summary.kind()) ? format : summary.kind() + ", " + format));
    lines.add("Entries  " + summary.entries());
    lines.add(
        "Total    "
            + (summary.totals().isEmpty()
                ? "not stated"
                : join(summary.totals().stream().map(Money::toString), " + ")));
    lines.add("Codes    " + summary.codes());
    if (!summary.paymentFile() && !meanings.isEmpty()) {
      lines.add(
          "Meaning  "
              + join(
                  meanings.entrySet().stream().map(m -> m.getValue() + " " + word(m.getKey())),
                  ", "));
    }
    summary.faults().forEach(fault -> lines.add("Fault    " + fault));
    if (!listed.isEmpty()) {
      lines.add("");
    }
    for (Reply reply : listed) {
      lines.add(
          "  "
              + join(
                  fields(reply, summary).entrySet().stream()
                      .map(f -> f.getKey() + "=" + f.getValue()),
                  "  "));
    }
    long more = meanings.values().stream().mapToLong(Long::longValue).sum() - listed.size();
    if (more > 0) {
      lines.add("  and " + more + " more; --limit lists them.");
    }
    return lines;
  }

  private ObjectNode json(Summary summary) {
    ObjectNode json =
        JsonNodeFactory.instance
            .objectNode()
            .put("format", summary.format())
            .put("kind", summary.kind())
            .put("entries", summary.entries());
    List<Money> totals = summary.totals();
    if (totals.size() == 1) {
      json.put("totalMinor", totals.get(0).minor());
    } else {
      json.put(
          "totalMinor",
          totals.isEmpty()
              ? "-"
              : join(totals.stream().map(total -> total.minor() + " " + total.currency()), " + "));
    }
    ObjectNode byCurrency = json.putObject("totals");
    totals.forEach(total -> byCurrency.put(total.currency().getCurrencyCode(), total.minor()));
    json.put("codes", summary.codes()).put("complete", summary.complete());
    summary.faults().forEach(json.putArray("faults")::add);
    ObjectNode counts = json.putObject("meanings");
    meanings.forEach((meaning, count) -> counts.put(word(meaning), count));
    ArrayNode items = json.putArray("items");
    listed.forEach(reply -> fields(reply, summary).forEach(items.addObject()::put));
    return json;
  }

  private static Map<String, String> fields(Reply reply, Summary summary) {
    Map<String, String> fields = new LinkedHashMap<>();
    if (!summary.paymentFile()) {
      fields.put("meaning", word(reply.meaning()));
    }
    if (reply.scope() != Reply.Scope.PAYOUT) {
      fields.put("scope", word(reply.scope()));
    }
    fields.put("code", reply.code());
    fields.put("file", reply.fileId());
    fields.put("reference", reply.reference());
    fields.put("trace", reply.trace());
    fields.put("amount", Objects.toString(reply.amount(), ""));
    fields.put("date", Objects.toString(reply.date(), ""));
    fields.put("account", reply.account());
    fields.values().removeIf(String::isEmpty);
    return fields;
  }

  private static String join(Stream<String> parts, String between) {
    return parts.collect(Collectors.joining(between));
  }

  private static String word(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
