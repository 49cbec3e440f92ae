package dev.baton.starter.cli;

import static dev.baton.ledger.money.Amounts.count;
import static dev.baton.ledger.money.Amounts.money;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.baton.bankfiles.payee.BankAccount;
import dev.baton.ledger.Json;
import dev.baton.ledger.money.Balance;
import dev.baton.ledger.money.Books;
import dev.baton.ledger.money.Holds;
import dev.baton.ledger.money.Story;
import dev.baton.workflows.Refusal;
import java.math.BigInteger;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "payouts",
    description = "Look at payees' money, and release what waits for a person.",
    subcommands = {
      PayoutsCommand.Show.class,
      PayoutsCommand.ShowBalance.class,
      PayoutsCommand.Held.class,
      ReleaseCommand.class,
      ResolvePayoutCommand.class
    })
final class PayoutsCommand {
  @Command(
      name = "show",
      description = "Follow a payee's money from earnings to the bank's verdict.")
  @SuppressWarnings("NullAway.Init") // picocli fills the fields.
  static final class Show extends Connected {
    @Parameters(paramLabel = "PAYEE", description = "The payee's id, as the earnings give it.")
    String payee;

    @Option(
        names = "--last",
        paramLabel = "N",
        defaultValue = "20",
        description = "How many payouts, and earnings of each, to list. Default: 20.")
    int last;

    @Override
    public Integer call() {
      if (last < 1) {
        throw new Refusal("--last must be 1 or more.");
      }
      List<Story> stories = connections.ledger().books().stories(payee, last, BankAccount::mask);
      if (stories.isEmpty()) {
        throw new Refusal(
            "Nothing is booked for the payee \""
                + payee
                + "\". An id must be exact, case included.");
      }
      print(tree(stories), stories.stream().map(StoryText::of).collect(joining("\n\n")));
      return 0;
    }
  }

  /** A command about one partner or all. */
  abstract static class OfPartners extends Connected {
    @Parameters(arity = "0..1", paramLabel = "PARTNER", description = "Default: every partner.")
    @Nullable String partner;

    final Books books() {
      Books books = connections.ledger().books();
      if (partner != null) {
        books.require(partner);
      }
      return books;
    }
  }

  @Command(
      name = "balance",
      description =
          "Check that booked = paid + in flight + held + carried forward. Exits 1 if not.")
  static final class ShowBalance extends OfPartners {
    @Override
    public Integer call() {
      List<Balance> balances = books().balances(partner);
      ArrayNode list = JsonNodeFactory.instance.arrayNode();
      for (Balance balance : balances) {
        list.add(
            ((ObjectNode) tree(balance))
                .put("difference", balance.difference())
                .put("balanced", balance.holds()));
      }
      print(
          list,
          balances.isEmpty()
              ? "Nothing is booked."
              : balances.stream().map(ShowBalance::text).collect(joining("\n\n")));
      return balances.stream().allMatch(Balance::holds) ? 0 : Cli.FAILED;
    }

    private static String text(Balance balance) {
      return String.join(
          "\n",
          balance.partner()
              + (balance.holds() ? " balances." : " DOES NOT BALANCE." + fault(balance)),
          line("  booked", balance.booked(), balance),
          line("= paid", balance.paid(), balance),
          line("+ in flight", balance.inFlight(), balance),
          line("+ held", balance.held(), balance),
          line("+ carried forward", balance.carriedForward(), balance));
    }

    private static String fault(Balance balance) {
      return " It is out by %s in all, at %s. Start with: baton payouts show %s"
          .formatted(
              money(balance.difference(), balance.currency()),
              count(balance.unbalancedPayees(), "payee"),
              balance.firstUnbalanced());
    }

    private static String line(String name, BigInteger amount, Balance balance) {
      return "  %-17s %24s".formatted(name, money(amount, balance.currency()));
    }
  }

  @Command(name = "held", description = "List the payees who are held, with the reasons.")
  static final class Held extends OfPartners {
    @Override
    public Integer call() {
      List<Holds.Hold> holds = books().holds().list(partner, null);
      print(
          tree(holds),
          holds.isEmpty()
              ? "No payee is held."
              : holds.stream()
                  .map(hold -> hold.partner() + "  " + hold.payee() + "  " + StoryText.of(hold))
                  .collect(joining("\n")));
      return 0;
    }
  }

  private static JsonNode tree(Object value) {
    return Json.read(Json.write(value), JsonNode.class);
  }
}
