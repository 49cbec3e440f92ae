package dev.baton.activities.payout.file;

import com.google.common.collect.Comparators;
import com.google.common.collect.Iterators;
import dev.baton.activities.job.JobFailure;
import dev.baton.activities.partner.Payments;
import dev.baton.bankfiles.payee.BadDetails;
import dev.baton.bankfiles.payment.FileHeader;
import dev.baton.bankfiles.payment.Money;
import dev.baton.bankfiles.payment.PaymentWriter;
import dev.baton.bankfiles.payment.Payout;
import dev.baton.ledger.Json;
import dev.baton.ledger.money.Batch;
import dev.baton.ledger.money.Batches;
import dev.baton.ledger.money.FileIndex;
import dev.baton.ledger.money.PaymentFile;
import dev.baton.workflows.Refusal;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.Map;

/** A payment file with its numbers and dates, before any of it is written. */
record Draft(
    Batch.Range range, PaymentWriter writer, FileHeader header, long firstTrace, Instant at) {
  static Draft of(Payments payments, Batch.Range range, FileIndex.Numbers numbers, Instant now) {
    LocalDateTime created = LocalDateTime.ofInstant(now, payments.zone());
    LocalDate from = Comparators.max(range.batch().businessDate(), created.toLocalDate());
    try {
      var header =
          new FileHeader(
              numbers.file(),
              numbers.inDay(),
              created,
              payments.calendar().plusBusinessDays(from, payments.leadDays()),
              range.count(),
              Money.of(range.batch().currency(), range.total()));
      PaymentWriter writer = payments.writer();
      // It checks the header against the format's limits.
      var unused = writer.fileId(header);
      return new Draft(range, writer, header, numbers.trace(), now.truncatedTo(ChronoUnit.MICROS));
    } catch (Refusal | IllegalArgumentException cannot) {
      throw JobFailure.halt(String.valueOf(cannot.getMessage()));
    }
  }

  String name() {
    return writer.fileName(header);
  }

  void write(Batches batches, OutputStream out) {
    batches.payouts(
        range,
        payouts -> {
          try {
            writer.write(header, Iterators.transform(payouts, this::payout), out);
            return true;
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  PaymentFile storedIn(FileFolder folder) {
    String partner = range.batch().partner();
    return new PaymentFile(
        partner + "-" + header.number(),
        partner,
        header.number(),
        range.batch().id(),
        range.firstReference(),
        range.lastReference(),
        range.count(),
        range.total(),
        firstTrace,
        writer.fileId(header),
        name(),
        header.valueDate(),
        folder.stored(FileFolder.PLAIN).sha256(),
        folder.path(),
        at);
  }

  private Payout payout(Batch.Payout compiled) {
    @SuppressWarnings("unchecked") // Compile stores a payee's columns as text.
    Map<String, String> columns = Json.read(compiled.details(), Map.class);
    try {
      return new Payout(
          compiled.reference(),
          firstTrace + compiled.ordinal() - range.first(),
          writer.payee(columns),
          new Money(header.total().currency(), compiled.amount()));
    } catch (BadDetails bad) {
      throw JobFailure.halt(
          "The payout %s was compiled under other settings: %s. Redo the compile job."
              .formatted(compiled.reference(), bad.getMessage()));
    }
  }
}
