package dev.baton.sandbox.bank;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.APPEND;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** How a bank's replies reach its download folder. Their names sort in the order they got there. */
public final class Replies {
  private record Letter(Answer answer, Supplier<byte[]> bytes, Instant due) {}

  private final Path folder;
  private final Clock clock;
  private final UnaryOperator<byte[]> seal;
  private final List<Letter> queue = new ArrayList<>();
  private final Map<Path, byte[]> unwritten = new HashMap<>();
  private Duration delay = Duration.ZERO;
  private boolean silent;
  private boolean twice;
  private boolean held;
  private boolean slow;
  private int count;

  Replies(Path folder, Clock clock, UnaryOperator<byte[]> seal) {
    this.folder = folder;
    this.clock = clock;
    this.seal = seal;
  }

  /** While on, the bank pays and books as ever, but its replies are never written. */
  public synchronized void silent(boolean on) {
    silent = on;
  }

  /** While on, each reply is written twice, under different names. */
  public synchronized void duplicate(boolean on) {
    twice = on;
  }

  /** Later replies appear this long after their cause, by the sandbox's clock. */
  public synchronized void delay(Duration time) {
    delay = time;
  }

  /** Keeps replies back until a {@code release}. */
  public synchronized void holdBack() {
    held = true;
  }

  public synchronized void release() {
    held = false;
    writeWhatIsDue();
  }

  public synchronized void releaseReversed() {
    Collections.reverse(queue);
    release();
  }

  public synchronized void releaseShuffled(Random random) {
    Collections.shuffle(queue, random);
    release();
  }

  /** Only the first half of each new file is written, until {@link #finishWriting}. */
  public synchronized void writeSlowly() {
    slow = true;
  }

  /** The rest of a file that a client has removed meanwhile is lost. */
  public synchronized void finishWriting() {
    slow = false;
    try {
      for (var rest : unwritten.entrySet()) {
        if (Files.exists(rest.getKey())) {
          stamp(Files.write(rest.getKey(), rest.getValue(), APPEND), clock.instant());
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    unwritten.clear();
  }

  /** Leaves a file of any kind, signed and encrypted if the bank uses PGP. */
  public synchronized void leave(String name, byte[] plain) {
    write(name, seal.apply(plain), clock.instant());
  }

  /** Leaves exactly these bytes. */
  public synchronized void leaveRaw(String name, byte[] bytes) {
    write(name, bytes, clock.instant());
  }

  synchronized void post(Answer answer, byte[] plain) {
    for (int copies = silent ? 0 : twice ? 2 : 1; copies > 0; copies--) {
      queue.add(new Letter(answer, () -> seal.apply(plain), clock.instant().plus(delay)));
    }
  }

  synchronized void writeWhatIsDue() {
    if (held || queue.isEmpty()) {
      return;
    }
    Instant now = clock.instant();
    for (var letters = queue.iterator(); letters.hasNext(); ) {
      Letter letter = letters.next();
      if (!letter.due.isAfter(now)) {
        String name = String.format(Locale.ROOT, "%06d-%s.reply", ++count, letter.answer);
        write(name.toLowerCase(Locale.ROOT), letter.bytes.get(), letter.due);
        letters.remove();
      }
    }
  }

  private void write(String name, byte[] bytes, Instant at) {
    Path file = folder.resolve(name);
    int first = slow ? bytes.length / 2 : bytes.length;
    if (slow) {
      unwritten.put(file, Arrays.copyOfRange(bytes, first, bytes.length));
    }
    try {
      Path draft = Files.write(folder.resolveSibling(".draft"), Arrays.copyOf(bytes, first));
      stamp(draft, at);
      Files.move(draft, file, ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static void stamp(Path file, Instant at) throws IOException {
    Files.setLastModifiedTime(file, FileTime.from(at));
  }
}
