package dev.baton.sandbox.partner;

import static dev.baton.activities.job.JobFailure.Next.HALT;
import static dev.baton.sandbox.partner.Fixtures.assertFails;
import static dev.baton.sandbox.partner.Fixtures.noise;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.hash.Hashing;
import dev.baton.activities.partner.bucket.Mirror;
import dev.baton.activities.partner.bucket.PartnerBucket;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.money.Books;
import dev.baton.ledger.money.Fact;
import dev.baton.ledger.money.Journal;
import dev.baton.sandbox.Postgres;
import dev.baton.sandbox.storage.StorageStandIn;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MirrorTest {
  private StorageStandIn storage;
  private PartnerBucket bucket;

  /** One ledger. A second that lacks later entries stands for a restored backup. */
  private record Site(Books books, Mirror mirror) {
    Site append(String... files) {
      for (String file : files) {
        books.locked(
            "acme",
            () -> {
              books.journal().append("acme", new Fact.Voided(file, "late", Instant.EPOCH));
              return true;
            });
      }
      return this;
    }

    Site copy() {
      mirror.copy("acme");
      return this;
    }

    void check() {
      mirror.check("acme");
    }
  }

  @BeforeEach
  void open(@TempDir Path folder) {
    storage = new StorageStandIn(folder);
    bucket = new PartnerBucket(storage.client(), StorageStandIn.BUCKET);
  }

  @AfterEach
  void close() {
    storage.close();
  }

  @Test
  void anObjectIsWrittenOnceAndReadBackWhole() throws IOException {
    byte[] file = noise(9_000_001);

    assertThat(bucket.create("payments/acme/a", out -> out.write(file)))
        .contains(
            new PartnerBucket.Stored(file.length, Hashing.sha256().hashBytes(file).toString()));
    assertThat(bucket.create("payments/acme/a", out -> out.write(1))).isEmpty();
    try (InputStream in = bucket.read("payments/acme/a")) {
      assertThat(in.readAllBytes()).isEqualTo(file);
    }
  }

  @Test
  void aWriterThatFailsLeavesNoObjectEvenIfItClosesTheStream() {
    PartnerBucket.Content failing =
        out -> {
          try (out) {
            out.write(noise(5_000_000));
            throw new IllegalStateException("Totals differ.");
          }
        };

    assertThatThrownBy(() -> bucket.create("payments/acme/a", failing))
        .hasMessage("Totals differ.");
    assertThat(storage.objects()).isEmpty();
  }

  @Test
  void theBucketsRefusalsHaltWithoutNamingTheObject() {
    assertFails(HALT, () -> bucket.read("payments/acme/DE89").readAllBytes())
        .doesNotContain("DE89");
    storage.failUploads(403);
    assertFails(HALT, () -> bucket.create("payments/acme/a", new byte[1])).contains("rights");
  }

  @Test
  void aRestoredLedgerHaltsUntilItHasTheMissingEntries() {
    Site restored = site().append("a");
    site().append("a", "b", "c").copy();

    assertFails(HALT, restored::check).contains("baton files import acme");

    Journal journal = restored.books.journal();
    restored.mirror.after("acme", 1).forEach(entry -> journal.restore("acme", entry));
    restored.check();
    assertThat(journal.last("acme")).isEqualTo(3);
  }

  @Test
  void anEmptyLedgerHalts() {
    site().append("a").copy();

    assertFails(HALT, site()::check).contains("baton files import");
  }

  @Test
  void aRestoredLedgerThatWentOnIsFoundOutAndOverwritesNothing() {
    Site first = site().append("a", "b").copy();
    Site restored = site().append("a", "x", "y", "z");

    assertFails(HALT, restored::check).contains("journal/0000000002");
    assertFails(HALT, restored::copy).contains("baton files import");
    assertThat(storage.objects()).hasSize(2);
    first.check();
  }

  @Test
  void aBucketThatLostAnEntryHalts() {
    Site site = site().append("a", "b", "c").copy();

    storage.client().delete(StorageStandIn.BUCKET, "payments/acme/journal/0000000002");
    assertFails(HALT, () -> site.mirror.after("acme", 0)).contains("0000000002 is gone");
    storage.client().delete(StorageStandIn.BUCKET, "payments/acme/journal/0000000003");
    assertFails(HALT, site::check).contains("0000000003 is gone");
  }

  @Test
  void workersThatAppendCopyAndCheckAtOnceRaiseNoAlarm() {
    Site site = site();
    Runnable work = () -> IntStream.range(0, 8).forEach(n -> site.append("f" + n).copy().check());

    IntStream.range(0, 3)
        .mapToObj(n -> CompletableFuture.runAsync(work, task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);

    assertThat(site.mirror.after("acme", 0)).hasSize(24);
    assertThat(site.books.journal().toCopy("acme")).isEmpty();
  }

  @Test
  void aFactThatCouldBeRolledBackIsNotCopied() {
    Site site = site();

    assertThatThrownBy(() -> site.books.locked("acme", () -> site.append("a").copy()))
        .hasMessageContaining("Commit first");
    assertThat(storage.objects()).isEmpty();
  }

  private Site site() {
    Books books = new Ledger(Postgres.shared().newLedger().dataSource(), Clock.systemUTC()).books();
    return new Site(books, new Mirror(books.journal(), bucket));
  }
}
