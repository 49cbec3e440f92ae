package dev.baton.activities.payout.file;

import dev.baton.activities.bigquery.Warehouse;
import dev.baton.activities.job.JobContext;
import dev.baton.activities.job.JobFailure;
import dev.baton.activities.job.JobKind;
import dev.baton.activities.partner.Partner;
import dev.baton.activities.partner.Partners;
import dev.baton.activities.partner.bucket.Mirror;
import dev.baton.activities.partner.bucket.PartnerBucket;
import dev.baton.definitions.spec.FileSpec;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.Output;
import java.time.Clock;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Builds payment files, or a report. */
public final class FileJob implements JobKind.Whole<FileSpec> {
  private final Ledger ledger;
  private final Partners partners;
  private final PartnerBucket bucket;
  private final Mirror mirror;
  private final @Nullable Warehouse warehouse;
  private final Clock clock;

  /** Only reports need the warehouse. */
  public FileJob(
      Ledger ledger,
      Partners partners,
      PartnerBucket bucket,
      Mirror mirror,
      @Nullable Warehouse warehouse,
      Clock clock) {
    this.ledger = ledger;
    this.partners = partners;
    this.bucket = bucket;
    this.mirror = mirror;
    this.warehouse = warehouse;
    this.clock = clock;
  }

  @Override
  public Class<FileSpec> specType() {
    return FileSpec.class;
  }

  @Override
  public Output run(FileSpec spec, JobContext context) throws InterruptedException {
    Partner partner = partners.get(spec.partner());
    if (spec.format() == null) {
      Filing filing = new Filing(ledger, bucket, mirror, partner, clock);
      return Output.of(partner.shadow() ? filing.shadow() : filing.build(context.claim()));
    }
    if (warehouse == null) {
      throw JobFailure.halt("A report needs BigQuery. Set baton.bigquery.project for the worker.");
    }
    return new ReportFile(ledger, warehouse, bucket, partner, context)
        .build(Objects.requireNonNull(spec.query()), Objects.requireNonNull(spec.name()));
  }
}
