package dev.baton.sandbox.bank;

import dev.baton.activities.partner.pgp.UntrustedFile;
import dev.baton.sandbox.bank.server.BankServer;
import dev.baton.sandbox.bank.server.Faults;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A partner behind an SFTP server. Unless told otherwise it takes each complete file at once, pays
 * all of it, says so, and <b>pays a second copy again</b>. It ignores names that end in {@code
 * .part}. It has no thread: what falls due happens at the next login or look at its books.
 *
 * <p>Accounts are given as {@link Entry#account} has them.
 */
public final class Bank implements AutoCloseable {
  private final Path received;
  private final Clock clock;
  private final BankServer server;
  private final Replies replies;
  private final @Nullable Clerk clerk;
  private final Map<String, String> settings = new HashMap<>();
  private final List<String> files = new ArrayList<>();
  private final List<String> unreadable = new ArrayList<>();
  private volatile boolean pgp;
  private boolean sweepsAtOnce = true;

  /** With no format it only exchanges reports, and books nothing. */
  public Bank(Path folder, @Nullable String format, Clock clock) {
    this.clock = clock;
    Rail rail = format == null ? null : Rail.of(format);
    try {
      received = Files.createDirectories(folder.resolve("received"));
      server = new BankServer(folder.resolve("server"), this, this::catchUp);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    replies = new Replies(server.downloads(), clock, plain -> pgp ? BankKeys.seal(plain) : plain);
    settings.putAll(server.settings());
    if (format == null || rail == null) {
      clerk = null;
    } else {
      Region region = Region.of(format);
      settings.putAll(region.settings());
      clerk = new Clerk(region, rail, replies);
    }
  }

  /** Changes one of the partner's settings, before the worker starts. Blank takes it away. */
  public synchronized Bank set(String key, String value) {
    settings.put(key, value);
    return this;
  }

  /** Takes only signed and encrypted files, and replies in kind. Before the worker starts. */
  public synchronized Bank withPgp() {
    pgp = true;
    settings.putAll(BankKeys.customerSettings());
    return this;
  }

  /** The partner's settings, by what follows {@code baton.partners.<name>}. */
  public synchronized Map<String, String> settings() {
    return Map.copyOf(settings);
  }

  /** Refuses a file whose id it has seen, and an entry whose reference it has paid. */
  public synchronized Bank detectDuplicates() {
    clerk().detectsDuplicates = true;
    return this;
  }

  public synchronized Bank refuseNextFile() {
    clerk().refusesNextFile = true;
    return this;
  }

  public synchronized Bank refuseAccount(String account) {
    clerk().refusedAccounts.add(account);
    return this;
  }

  /** Later entries for the account are paid, and come back after that long. */
  public synchronized Bank closeAccount(String account, Duration returnAfter) {
    clerk().closedAccounts.put(account, returnAfter);
    return this;
  }

  /** Undoes {@link #refuseAccount} and {@link #closeAccount} for later entries. */
  public synchronized Bank reopenAccount(String account) {
    clerk().refusedAccounts.remove(account);
    clerk().closedAccounts.remove(account);
    return this;
  }

  /** Returns now the latest paid entry with that reference, or for that account. */
  public synchronized void returnPayout(String referenceOrAccount) {
    if (!clerk()
        .planReturn(
            entry -> List.of(entry.reference(), entry.account()).contains(referenceOrAccount),
            clock.instant())) {
      throw new IllegalArgumentException("The bank has paid nothing that it could return.");
    }
    catchUp();
  }

  /** Sends a further reply about an entry, true or not. The books stay as they are. */
  public synchronized void tell(Answer answer, String reference) {
    clerk().tell(answer, reference, clock.instant());
    catchUp();
  }

  /** While off, files stay in the upload folder until {@link #sweep}. */
  public synchronized Bank sweepAtOnce(boolean on) {
    sweepsAtOnce = on;
    return this;
  }

  /** Takes the files that are in the upload folder. */
  public synchronized void sweep() {
    server.uploaded().stream().filter(name -> !name.endsWith(".part")).forEach(this::take);
    reply();
  }

  public synchronized BankBooks books() {
    catchUp();
    return new BankBooks(
        clerk == null ? List.of() : clerk.bookings(), List.copyOf(files), List.copyOf(unreadable));
  }

  /** The folder of the files it took, decrypted. A second of one name has {@code .2} added. */
  public Path received() {
    return received;
  }

  public Replies replies() {
    return replies;
  }

  public Faults faults() {
    return server.faults();
  }

  public BankServer server() {
    return server;
  }

  private synchronized void catchUp() {
    if (sweepsAtOnce) {
      sweep();
    } else {
      reply();
    }
  }

  private void reply() {
    if (clerk != null) {
      clerk.returnWhatIsDue(clock.instant());
    }
    replies.writeWhatIsDue();
  }

  private void take(String name) {
    Path plain = received.resolve(name);
    for (int copy = 2; Files.exists(plain); copy++) {
      plain = received.resolve(name + "." + copy);
    }
    files.add(name);
    try {
      Path taken = pgp ? received.resolveSibling("sealed") : plain;
      Files.move(server.uploads().resolve(name), taken, StandardCopyOption.REPLACE_EXISTING);
      if (pgp) {
        try (InputStream in = BankKeys.open(taken)) {
          Files.copy(in, plain);
        }
      }
      if (clerk != null) {
        clerk.take(name, plain, clock.instant());
      }
    } catch (Malformed | UntrustedFile fault) {
      unreadable.add(name + ": " + fault.getMessage());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Clerk clerk() {
    if (clerk == null) {
      throw new IllegalStateException("This partner has no format, so it pays nothing.");
    }
    return clerk;
  }

  @Override
  public void close() {
    server.close();
  }
}
