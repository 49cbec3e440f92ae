package dev.baton.activities.payout.receive;

import dev.baton.activities.bigquery.Warehouse;
import dev.baton.activities.job.JobContext;
import dev.baton.activities.job.JobFailure;
import dev.baton.activities.job.JobKind;
import dev.baton.activities.partner.Partner;
import dev.baton.activities.partner.Partners;
import dev.baton.definitions.Node;
import dev.baton.definitions.Pipeline;
import dev.baton.definitions.PipelineFolder;
import dev.baton.definitions.spec.ReceiveSpec;
import dev.baton.ledger.Output;
import dev.baton.ledger.money.Fact;
import dev.baton.ledger.money.Inbox;
import dev.baton.ledger.money.ReplyFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The {@code receive} kind. */
public final class ReceiveJob implements JobKind.Whole<ReceiveSpec> {
  private final Mailroom mailroom;
  private final Partners partners;
  private final PipelineFolder pipelines;
  private final @Nullable Warehouse warehouse;

  /** Only reports need the warehouse. */
  public ReceiveJob(
      Mailroom mailroom,
      Partners partners,
      PipelineFolder pipelines,
      @Nullable Warehouse warehouse) {
    this.mailroom = mailroom;
    this.partners = partners;
    this.pipelines = pipelines;
    this.warehouse = warehouse;
  }

  @Override
  public Class<ReceiveSpec> specType() {
    return ReceiveSpec.class;
  }

  @Override
  public Output run(ReceiveSpec spec, JobContext context) throws InterruptedException {
    Partner partner = partners.get(spec.partner());
    mailroom.mirror().check(partner.name());
    Optional<Glob> expected =
        Optional.ofNullable(spec.expect()).map(it -> Glob.of(it, context::value));
    if (spec.format() != null) {
      if (warehouse == null) {
        throw JobFailure.halt(
            "The worker has no setting baton.bigquery.project, which a report needs.");
      }
      return new PartnerReport(mailroom, partner, warehouse)
          .load(spec, expected.orElseThrow(), context);
    }
    if (partner.paying().isEmpty()) {
      throw JobFailure.halt(
          "%s has no payment format, so it sends no replies. For a report, add format: csv and expect."
              .formatted(partner.name()));
    }
    if (partner.shadow()) {
      return new Output(
          "in shadow, so the replies are left to the system that pays", Map.of(), 0L, null);
    }
    List<Glob> reports = reports(partner.name());
    Output output =
        new Poll(mailroom, partner).run(name -> reports.stream().anyMatch(it -> it.fits(name)));
    expected.ifPresent(glob -> require(glob, partner.name(), context));
    return output;
  }

  private void require(Glob glob, String partner, JobContext context) {
    Inbox inbox = mailroom.inbox();
    List<Fact.Received> arrived = glob.arrived(inbox.arrivals(), partner, context);
    if (arrived.isEmpty()) {
      throw glob.missing(partner);
    }
    for (ReplyFiles.ReplyFile unread : inbox.files().unread(partner)) {
      if (arrived.stream().anyMatch(it -> it.sha256().equals(unread.received().sha256()))) {
        throw JobFailure.halt(
            "%s fits %s, but is set aside. %s See baton replies list %s."
                .formatted(unread.id(), glob.text(), unread.why(), partner));
      }
    }
    arrived.forEach(file -> inbox.arrivals().use(file, context.claim()));
  }

  /** What any pipeline's report jobs expect of the partner. */
  private List<Glob> reports(String partner) {
    List<Glob> globs = new ArrayList<>();
    for (Pipeline pipeline : pipelines.load().pipelines()) {
      for (Node.Job job : pipeline.jobs()) {
        if (job.spec() instanceof ReceiveSpec spec
            && spec.format() != null
            && spec.partner().equals(partner)) {
          globs.add(
              Glob.ofAnyRun(Objects.requireNonNull(spec.expect()), pipeline.name(), job.name()));
        }
      }
    }
    return globs;
  }
}
