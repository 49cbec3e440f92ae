package dev.baton.activities.payout.file;

import static dev.baton.ledger.money.Amounts.count;
import static java.util.stream.Collectors.joining;

import com.google.cloud.bigquery.FieldValueList;
import dev.baton.activities.bigquery.Built;
import dev.baton.activities.bigquery.Query;
import dev.baton.activities.bigquery.Warehouse;
import dev.baton.activities.job.JobContext;
import dev.baton.activities.partner.Partner;
import dev.baton.activities.partner.bucket.PartnerBucket;
import dev.baton.activities.sql.SqlText;
import dev.baton.definitions.spec.SqlFile;
import dev.baton.definitions.spec.Template;
import dev.baton.ledger.Claim;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.Output;
import dev.baton.ledger.money.Reports;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes a query as a report for a partner. */
record ReportFile(
    Ledger ledger, Warehouse warehouse, PartnerBucket bucket, Partner partner, JobContext context) {
  Output build(SqlFile file, Template template) throws InterruptedException {
    Claim claim = context.claim();
    Reports reports = ledger.books().reports();
    Optional<Reports.Report> made = reports.madeBy(claim);
    if (made.isPresent()) {
      return Output.of(made.get().name());
    }
    String sql = SqlText.fill(file, context::table);
    Built table =
        warehouse.query(
            context, warehouse.runTable(claim, sql), new Query("run " + file.path(), sql, null));
    Csv csv = new Csv(table.columns(), file);
    PartnerBucket.Content content =
        out -> {
          try (Stream<FieldValueList> rows = warehouse.rows(table)) {
            csv.write(rows.iterator(), out);
          }
        };
    String name = name(template, reports.nextVersion(claim));
    FileFolder folder =
        FileFolder.fresh(bucket, partner, "reports", context.run().businessDate().toString());
    String summary = name + ": " + count(table.rows(), "row");
    if (partner.shadow()) {
      folder.put(name, content);
      summary = "shadow, not to be sent: " + summary + " in " + bucket.uri(folder.path());
    } else {
      folder.putFile(partner, name, content);
      String object = folder.deliverable();
      ledger
          .attempts()
          .fenced(
              claim,
              () -> {
                reports.add(
                    claim, partner.name(), name, folder.path() + object, folder.stored(object));
                return true;
              });
    }
    return new Output(summary, Map.of(), table.rows(), table.bytesBilled());
  }

  /** A later version has a name of its own, since nothing on the server is ever replaced. */
  private String name(Template template, int version) {
    String name =
        template.parts().stream()
            .map(
                part ->
                    part instanceof Template.Value value
                        ? context.value(value.name()).replace(":", "").replace('/', '-')
                        : ((Template.Text) part).text())
            .collect(joining());
    return version == 1
        ? name
        : name.replaceFirst("(?i)(\\.\\w+)?(\\.(pgp|gpg|asc))?$", "-v" + version + "$0");
  }
}
