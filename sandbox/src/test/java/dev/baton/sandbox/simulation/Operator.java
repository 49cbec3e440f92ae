package dev.baton.sandbox.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Multiset;
import dev.baton.ledger.Json;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Raised;
import dev.baton.sandbox.Result;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.Shell;
import dev.baton.sandbox.bank.Booking;
import dev.baton.workflows.RunId;
import dev.baton.workflows.run.Ending;
import java.time.Duration;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Does what Baton's halts and alerts say, and knows nothing else but what the bank answers. */
final class Operator {
  private static final int MOST_ROUNDS = 12;

  private final Sandbox sandbox;
  private final Leaks leaks;
  private final Random random;
  private final Multiset<String> seen;
  private final Map<String, LocalDate> awayUntil = new HashMap<>();
  private final Set<Raised> handled = new HashSet<>();
  private String lastTyped = "nothing";

  /** Whether to take an empty folder for proof that the bank has not got a file. */
  boolean reckless;

  Operator(Sandbox sandbox, Leaks leaks, Random random, Multiset<String> seen) {
    this.sandbox = sandbox;
    this.leaks = leaks;
    this.random = random;
    this.seen = seen;
  }

  void leave(Lane lane, LocalDate until) {
    awayUntil.put(lane.name(), until);
  }

  /** Follows each halt's advice until the run succeeds. False if it is left halted. */
  boolean seeTo(Lane lane, Result first) {
    Result result = first;
    for (int round = 0; result.state() != Ending.State.SUCCEEDED; round++) {
      assertThat(result.state()).as(result.message()).isEqualTo(Ending.State.HALTED);
      assertThat(round)
          .as("rounds of: %s%nafter: %s", result.message(), lastTyped)
          .isLessThan(MOST_ROUNDS);
      if (isAway(lane)) {
        seen.add("halt left overnight");
        return false;
      }
      follow(lane, result.message());
      result = startAgain(Objects.requireNonNull(result.run()));
    }
    return true;
  }

  /** Goes through the partner's open alerts. */
  void read(Lane lane, List<Raised> open) {
    for (Raised raised : open) {
      Alert alert = raised.alert();
      if (alert.pipeline().matches(lane.name() + "(_poll)?") && !isAway(lane)) {
        act(lane, alert, handled.add(raised));
      }
    }
  }

  private void act(Lane lane, Alert alert, boolean news) {
    if (news) {
      seen.add("alert: " + alert.event().words());
    }
    switch (alert.event()) {
      case HALTED, UNFINISHED, NEVER_STARTED, STALLED -> {
        if (alert.run() != null) {
          seeTo(lane, startAgain(alert.run()));
        }
      }
      case FILE_UNKNOWN -> follow(lane, alert.cause());
      case PAYOUTS_DOUBTFUL -> settleDoubts(lane);
      case MONEY_HELD -> releaseSome(lane);
      case EARNINGS_UNBOOKED -> {
        if (news) {
          type(Objects.requireNonNull(alert.command(), alert.cause()));
        }
      }
      case FILE_REFUSED -> {
        if (news) {
          String file = find("refused (\\S+) with", alert.cause()).orElseThrow().group(1);
          type("baton payouts release %s --file %s --reason funded".formatted(lane.name(), file));
        }
      }
      case REPLY_UNMATCHED,
          REPLY_SET_ASIDE,
          REPLIES_FOREIGN,
          REPLIES_CONFLICT,
          FILE_REVIVED,
          FILE_DELIVERED_LATE,
          BROKEN_DEFINITION ->
          assertThat(reckless).as("This bank gives no cause for: %s", alert).isTrue();
      default -> {}
    }
  }

  private void follow(Lane lane, String advice) {
    var unknown = find("Ask the bank for (\\S+) with .*? baton files resolve (\\S+)", advice);
    var overdue = find("has not got (\\S+): (baton files void \\S+ --reason REASON)", advice);
    var command =
        find("baton (files import \\w+|payouts release \\w+ --batch \\w+ --reason R)", advice);
    if (unknown.isPresent()) {
      boolean got = hasGot(lane, unknown.get().group(1));
      String word = got ? "--delivered" : "--not-delivered";
      Shell.Reply reply =
          type("baton files resolve %s %s --reason asked".formatted(unknown.get().group(2), word));
      if (reply.err().contains("Ask the bank again")) {
        sandbox.pass(Duration.ofMinutes(10));
      } else if (reply.exit() != 2) {
        seen.add("resolved " + word);
      }
    } else if (overdue.isPresent()) {
      assertThat(hasGot(lane, overdue.get().group(1))).as(advice).isFalse();
      type(overdue.get().group(2));
      seen.add("voided by the operator");
    } else if (command.isPresent()) {
      type(command.get().group());
      seen.add(command.get().group(1).startsWith("files") ? "imported" : "released a batch");
    } else {
      assertThat(advice).as("a halt that says what to do").contains("Mend that, and start again");
      lane.bank().faults().mend();
    }
  }

  private boolean hasGot(Lane lane, String file) {
    lane.bank().sweep();
    return !reckless
        && lane.bank().books().bookings().stream().anyMatch(it -> it.file().equals(file));
  }

  private void settleDoubts(Lane lane) {
    for (JsonNode item : list("baton replies list " + lane.name())) {
      if (item.path("kind").asText().equals("in doubt")) {
        String reference = item.path("what").asText().replaceFirst(" .*", "");
        boolean paid =
            lane.bank().books().of(reference).stream()
                .anyMatch(it -> it.state() != Booking.State.REFUSED);
        String word = paid ? "--paid" : "--not-paid";
        type("baton payouts resolve %s %s --reason asked".formatted(reference, word));
      }
    }
  }

  /** Without asking the payee, so some of the money comes back again. */
  private void releaseSome(Lane lane) {
    if (random.nextInt(3) > 0) {
      return;
    }
    for (JsonNode hold : list("baton payouts held " + lane.name())) {
      String payee = hold.path("payee").asText();
      if (type("baton payouts release %s --payee %s --reason asked".formatted(lane.name(), payee))
              .exit()
          == 0) {
        seen.add("released a payee");
      }
    }
  }

  Shell.Reply type(String command) {
    Shell.Reply reply = new Shell(sandbox).type(command.replace("baton ", "").split(" ", -1));
    leaks.scan(Leaks.Place.CLI, reply.out() + reply.err());
    lastTyped = command + " -> " + reply;
    return reply;
  }

  private JsonNode list(String command) {
    return Json.read(type(command + " --json").out(), JsonNode.class);
  }

  private Result startAgain(RunId run) {
    return sandbox.run(run.pipeline(), run.slot());
  }

  private boolean isAway(Lane lane) {
    LocalDate today = LocalDate.now(sandbox.clock());
    return today.isBefore(awayUntil.getOrDefault(lane.name(), today));
  }

  private static Optional<MatchResult> find(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().findFirst();
  }
}
