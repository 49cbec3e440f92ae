package dev.baton.activities.payout.send;

import dev.baton.activities.job.JobFailure;
import dev.baton.activities.partner.Partner;
import dev.baton.activities.partner.sftp.Delivery;
import dev.baton.activities.partner.sftp.Outcome;
import dev.baton.activities.partner.sftp.SftpSession;
import dev.baton.activities.payout.file.FileFolder;
import dev.baton.ledger.money.Reports;
import dev.baton.ledger.money.Reports.Report;
import dev.baton.ledger.money.Reports.State;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Delivers a partner's reports. They hold no money, so one that may be lost is sent again. */
record ReportDelivery(Records records, Partner partner) {
  /** Returns their names. One that fails holds up no other. */
  List<String> deliverAll() {
    List<Report> unsent = records.books().reports().unsent(partner.name());
    List<String> sent = new ArrayList<>();
    if (unsent.isEmpty()) {
      return sent;
    }
    List<JobFailure> failures = new ArrayList<>();
    try (SftpSession session = partner.connect()) {
      for (Report report : unsent) {
        try {
          if (deliver(report, session.delivery(report.name(), Handover.newTag()))) {
            sent.add(report.name());
          }
        } catch (JobFailure failure) {
          failures.add(failure);
        }
      }
    }
    if (!failures.isEmpty()) {
      throw failures.get(0);
    }
    return sent;
  }

  private boolean deliver(Report report, Delivery delivery) {
    if (report.object().endsWith(FileFolder.SEALED) != partner.pgp().isPresent()) {
      throw JobFailure.halt(
          report.name()
              + " was built before the partner's pgp settings changed. Redo the job that built it.");
    }
    Reports reports = records.books().reports();
    if (report.state() != State.TRIED
        || !delivery.size().equals(Optional.of(report.stored().bytes()))) {
      Delivery.Staged staged =
          delivery.stage(FileFolder.checked(records.bucket(), report.object(), report.stored()));
      if (!reports.move(report, report.state(), State.TRIED)) {
        Handover.takeBack(delivery);
        return false;
      }
      Outcome outcome = staged.show();
      if (outcome instanceof Outcome.Refused refused) {
        reports.move(report, State.TRIED, report.state());
        throw JobFailure.halt(refused.why());
      }
      if (outcome instanceof Outcome.Unknown unknown) {
        throw JobFailure.retry(unknown.why());
      }
    }
    return reports.move(report, State.TRIED, State.DELIVERED);
  }
}
