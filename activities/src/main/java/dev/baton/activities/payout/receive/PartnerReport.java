package dev.baton.activities.payout.receive;

import dev.baton.activities.bigquery.Built;
import dev.baton.activities.bigquery.Warehouse;
import dev.baton.activities.job.JobContext;
import dev.baton.activities.job.JobFailure;
import dev.baton.activities.partner.Partner;
import dev.baton.activities.partner.bucket.PartnerBucket;
import dev.baton.activities.partner.pgp.UntrustedFile;
import dev.baton.bankfiles.reply.UnreadableFile;
import dev.baton.definitions.spec.ReceiveSpec;
import dev.baton.definitions.spec.Specs;
import dev.baton.ledger.Output;
import dev.baton.ledger.money.Amounts;
import dev.baton.ledger.money.Arrivals;
import dev.baton.ledger.money.Fact;
import dev.baton.ledger.money.ReplyFiles;
import dev.baton.ledger.money.Sightings;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Fetches a partner's CSV report, and loads it into a table of the run. */
record PartnerReport(Mailroom mailroom, Partner partner, Warehouse warehouse) {
  /** A CSV file has no trailer, so only time shows that it is whole. */
  private static final Duration TO_SETTLE = Duration.ofMinutes(1);

  Output load(ReceiveSpec spec, Glob glob, JobContext context) throws InterruptedException {
    Fact.Received file = find(glob, context);
    var table = warehouse.runTable(context.claim(), Specs.toJson(spec) + file.sha256());
    String avro =
        PartnerBucket.folder(partner.name()) + "received/tables/" + table.getTable() + ".avro";
    if (!mailroom.bucket().exists(avro)) {
      try (InputStream in = mailroom.open(partner, file)) {
        mailroom.bucket().create(avro, out -> new CsvReport(spec).toAvro(in, out));
      } catch (UnreadableFile | UntrustedFile fault) {
        throw JobFailure.halt(
            "The report that fits %s cannot be loaded. %s It is kept as %s."
                .formatted(glob.text(), fault.getMessage(), mailroom.bucket().uri(file.object())));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    Built built = warehouse.load(context, table, List.of(mailroom.bucket().uri(avro)));
    glob.arrived(mailroom.inbox().arrivals(), partner.name(), context).stream()
        .filter(it -> !it.at().isAfter(file.at()))
        .forEach(it -> mailroom.inbox().arrivals().use(it, context.claim()));
    // A poll that did not know the pattern may have taken it for a reply.
    mailroom.inbox().files().dismiss(ReplyFiles.id(partner.name(), file));
    return new Output(
        Amounts.count(built.rows(), "row"),
        Map.of(context.claim().job().toLowerCase(Locale.ROOT), built.path()),
        built.rows(),
        null);
  }

  private Fact.Received find(Glob glob, JobContext context) {
    Arrivals arrivals = mailroom.inbox().arrivals();
    boolean mine =
        !glob.ofOneRun() && !arrivals.used(partner.name(), glob.regex(), context.claim()).isEmpty();
    boolean whole = mine || fetch(glob);
    List<Fact.Received> arrived = glob.arrived(arrivals, partner.name(), context);
    if (!whole || arrived.isEmpty()) {
      throw glob.missing(partner.name());
    }
    // A later file of the same name is a correction.
    Map<String, String> hashes = new HashMap<>();
    arrived.forEach(it -> hashes.put(it.name(), it.sha256()));
    int different = Set.copyOf(hashes.values()).size();
    if (different > 1) {
      throw JobFailure.halt(
          "%d different files of %s fit %s. Change expect so that it fits one, and start again."
              .formatted(different, partner.name(), glob.text()));
    }
    return arrived.get(arrived.size() - 1);
  }

  /** False if a file that fits may still be growing. */
  private boolean fetch(Glob glob) {
    boolean whole = true;
    try (Folder folder = new Folder(mailroom, partner)) {
      for (Sightings.Sighting seen : folder.look()) {
        if (glob.fits(seen.name()) && !folder.temporary(seen)) {
          Optional<Fact.Received> file =
              folder.unchangedFor(seen, TO_SETTLE)
                  ? folder.fetch(seen, Mailroom.Section.REPORTS)
                  : Optional.empty();
          whole &= file.isPresent();
          file.filter(it -> !seen.taken()).ifPresent(this::enter);
          file.ifPresent(it -> folder.remove(seen, it.object()));
        }
      }
    }
    return whole;
  }

  private void enter(Fact.Received file) {
    mailroom.change(
        partner,
        () -> {
          if (mailroom.inbox().arrivals().add(partner.name(), file)) {
            mailroom.append(partner, file);
          }
          return file;
        });
    mailroom.mirror().copy(partner.name());
  }
}
