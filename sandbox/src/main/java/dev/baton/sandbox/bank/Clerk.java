package dev.baton.sandbox.bank;

import dev.baton.sandbox.bank.Booking.State;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Decides each entry, books it and words the replies. Its bank's lock guards it. */
final class Clerk {
  /** A booking, with what a later reply about it needs. */
  private record Line(Booking booking, ReceivedFile file) {}

  final Set<String> refusedAccounts = new HashSet<>();
  final Map<String, Duration> closedAccounts = new HashMap<>();
  boolean detectsDuplicates;
  boolean refusesNextFile;

  private final Region region;
  private final Rail rail;
  private final Replies replies;
  private final List<Line> lines = new ArrayList<>();
  private final Set<String> files = new HashSet<>();
  private final Set<String> references = new HashSet<>();

  /** When each is due, by its place in the books. */
  private final Map<Integer, Instant> returns = new LinkedHashMap<>();

  Clerk(Region region, Rail rail, Replies replies) {
    this.region = region;
    this.rail = rail;
    this.replies = replies;
  }

  List<Booking> bookings() {
    return lines.stream().map(Line::booking).toList();
  }

  /** Books nothing of a file that is {@link Malformed}. */
  void take(String name, Path plain, Instant now) throws IOException {
    List<Entry> entries = new ArrayList<>();
    ReceivedFile file;
    try (InputStream in = Files.newInputStream(plain)) {
      file = rail.parse(in, entries::add);
    }
    Map<Answer, List<Entry>> answers = new LinkedHashMap<>();
    boolean again = !files.add(file.id()) && detectsDuplicates;
    boolean refused = !again && refusesNextFile;
    refusesNextFile &= again;
    for (Entry entry : entries) {
      Answer answer = again ? Answer.DUPLICATE_FILE : refused ? Answer.REFUSE_FILE : decide(entry);
      answers.computeIfAbsent(answer, it -> new ArrayList<>()).add(entry);
      Duration back = closedAccounts.get(entry.account());
      if (answer == Answer.PAY && back != null) {
        returns.put(lines.size(), now.plus(back));
      }
      State state = answer == Answer.PAY ? State.PAID : State.REFUSED;
      lines.add(new Line(new Booking(entry, state, name, now), file));
    }
    if (answers.containsKey(Answer.PAY)) {
      say(Answer.ACCEPT, file, answers.get(Answer.PAY), now);
    }
    answers.forEach((answer, about) -> say(answer, file, about, now));
  }

  private Answer decide(Entry entry) {
    if (refusedAccounts.contains(entry.account())) {
      return Answer.REFUSE;
    }
    return !references.add(entry.reference()) && detectsDuplicates ? Answer.DUPLICATE : Answer.PAY;
  }

  /** Has the latest paid entry that matches come back at that time. False if there is none. */
  boolean planReturn(Predicate<Entry> wanted, Instant at) {
    for (int i = lines.size() - 1; i >= 0; i--) {
      Booking booking = lines.get(i).booking();
      if (booking.state() == State.PAID && wanted.test(booking.entry())) {
        returns.put(i, at);
        return true;
      }
    }
    return false;
  }

  void returnWhatIsDue(Instant now) {
    Map<ReceivedFile, List<Entry>> due = new LinkedHashMap<>();
    returns.forEach(
        (place, at) -> {
          if (!at.isAfter(now)) {
            Line line = lines.get(place);
            Booking was = line.booking();
            var back = new Booking(was.entry(), State.RETURNED, was.file(), was.at());
            lines.set(place, new Line(back, line.file()));
            due.computeIfAbsent(line.file(), it -> new ArrayList<>()).add(was.entry());
          }
        });
    returns.values().removeIf(at -> !at.isAfter(now));
    due.forEach((file, entries) -> say(Answer.RETURN, file, entries, now));
  }

  /** Says something about the latest entry with that reference, and books nothing. */
  void tell(Answer answer, String reference, Instant now) {
    Line line =
        lines.stream()
            .filter(it -> it.booking().entry().reference().equals(reference))
            .reduce((first, second) -> second)
            .orElseThrow(() -> new IllegalArgumentException("No entry is " + reference + "."));
    if (!say(answer, line.file(), List.of(line.booking().entry()), now)) {
      throw new IllegalArgumentException("This bank has no way to say " + answer + ".");
    }
  }

  private boolean say(Answer answer, ReceivedFile file, List<Entry> entries, Instant now) {
    var reply = rail.reply(answer, file, entries, LocalDate.ofInstant(now, region.zone()));
    reply.ifPresent(bytes -> replies.post(answer, bytes));
    return reply.isPresent();
  }
}
