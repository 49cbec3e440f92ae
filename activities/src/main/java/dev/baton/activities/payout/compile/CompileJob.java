package dev.baton.activities.payout.compile;

import dev.baton.activities.bigquery.Warehouse;
import dev.baton.activities.job.JobContext;
import dev.baton.activities.job.JobKind;
import dev.baton.activities.partner.Partner;
import dev.baton.activities.partner.Partners;
import dev.baton.activities.partner.Payments;
import dev.baton.activities.partner.bucket.Mirror;
import dev.baton.bankfiles.payment.PaymentWriter;
import dev.baton.definitions.spec.CompileSpec;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.Output;
import dev.baton.ledger.money.Books;
import dev.baton.ledger.money.Terms;
import dev.baton.ledger.money.Window;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Reads and checks, books in one transaction, and then sweeps if that is due. */
public final class CompileJob implements JobKind.Whole<CompileSpec> {
  private final Ledger ledger;
  private final Warehouse warehouse;
  private final Partners partners;
  private final Mirror mirror;

  public CompileJob(Ledger ledger, Warehouse warehouse, Partners partners, Mirror mirror) {
    this.ledger = ledger;
    this.warehouse = warehouse;
    this.partners = partners;
    this.mirror = mirror;
  }

  @Override
  public Class<CompileSpec> specType() {
    return CompileSpec.class;
  }

  @Override
  public Output run(CompileSpec spec, JobContext context) throws InterruptedException {
    Partner partner = partners.get(spec.partner());
    Payments payments = partner.payments();
    PaymentWriter writer = payments.writer();
    Terms terms =
        new Terms(
            partner.name(),
            context.run(),
            payments.currency().getCurrencyCode(),
            payments.payFrom(),
            payments.minimum(),
            writer.limits().maxAmount(),
            partner.shadow());
    Books books = ledger.books();
    Window window = books.compiles().window(terms, spec.lookback());
    Compilation compilation =
        new Compilation(ledger, mirror, context.claim(), terms, payments, window);
    // Asked again under the lock. Here it only saves the queries.
    Optional<String> needless = books.locked(terms.partner(), compilation::needless);
    if (needless.isPresent()) {
      return Output.of(needless.get());
    }

    Source source = new Source(warehouse, context, terms);
    var earnings =
        new EarningsTable(
            source,
            spec.earnings(),
            source.build("earnings", spec.earnings(), window.since()),
            window.from(),
            terms);
    var payees =
        new PayeesTable(
            source,
            spec.payees(),
            source.build("payees", spec.payees(), window.since()),
            payments.format());
    String summary = compilation.book(earnings, payees, writer);
    if (!terms.shadow()) {
      summary += new Sweep(ledger, source, spec, terms).ifDue(window.since());
    }
    String job = context.claim().job().toLowerCase(Locale.ROOT);
    return new Output(
        summary,
        Map.of(job + ".earnings", earnings.table().path(), job + ".payees", payees.table().path()),
        earnings.table().rows(),
        source.bytesBilled());
  }
}
