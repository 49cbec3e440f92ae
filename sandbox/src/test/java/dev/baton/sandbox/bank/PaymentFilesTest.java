package dev.baton.sandbox.bank;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.lang.syntax.ArchRuleDefinition;
import dev.baton.bankfiles.BankFiles;
import dev.baton.bankfiles.payment.FileHeader;
import dev.baton.bankfiles.payment.Limits;
import dev.baton.bankfiles.payment.Money;
import dev.baton.bankfiles.payment.PaymentWriter;
import dev.baton.bankfiles.payment.Payout;
import dev.baton.bankfiles.reply.Reply;
import dev.baton.bankfiles.reply.Summary;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Baton's writers, judged by the bank's parsers. */
class PaymentFilesTest {
  static List<Partner> partners() {
    List<Partner> partners = new ArrayList<>(Partner.each());
    partners.add(
        new Partner("nacha", Map.of("balanced", "true", "lineEnd", "crlf", "entryClass", "ppd")));
    partners.add(
        new Partner("aba", Map.of("balanced", "true", "accountInHeader", "true", "lineEnd", "lf")));
    partners.add(new Partner("cpa005", Map.of("lineEnd", "none", "currency", "USD")));
    return partners;
  }

  @ParameterizedTest
  @MethodSource("partners")
  void theBankReadsExactlyThePayoutsThatWereWritten(Partner partner) throws IOException {
    // These counts fall on each side of CPA's six segments and NACHA's blocks of ten.
    for (int count : new int[] {1, 5, 6, 7, 12, 16, 1000}) {
      List<Payout> payouts = partner.payouts(count, 41);
      PaymentWriter writer = partner.writer();
      List<Entry> entries = new ArrayList<>();

      byte[] bytes = partner.write(payouts);
      ReceivedFile file = partner.receive(bytes, entries);

      assertThat(bytes).isEqualTo(partner.write(payouts));
      assertThat(file.id()).isEqualTo(writer.fileId(partner.header(payouts)));
      assertThat(file.valueDate()).isEqualTo(Partner.DUE);
      assertThat(Money.of(file.currency(), file.totalMinor()))
          .isEqualTo(partner.header(payouts).total());
      entries.sort(Comparator.comparing(Entry::reference));
      assertThat(entries).hasSize(count);
      for (int n = 0; n < count; n++) {
        Payout payout = payouts.get(n);
        Entry entry = entries.get(n);
        assertThat(entry)
            .isEqualTo(
                new Entry(
                    payout.reference(),
                    writer.trace(payout.trace()),
                    partner.bank(n),
                    partner.account(n),
                    entry.name(),
                    payout.amount().minor()));
        assertThat(entry.name())
            .startsWithIgnoringCase(List.of("SHOP " + n, "Zoe ", "Ivan xxx").get(n % 3));
      }
    }
  }

  @ParameterizedTest
  @MethodSource("partners")
  void batonReadsItsOwnFilesWithNoFaultAndNoReply(Partner partner) throws IOException {
    byte[] file = partner.write(partner.payouts(20, 1));
    List<Reply> replies = new ArrayList<>();

    Summary summary = BankFiles.read(new ByteArrayInputStream(file), replies::add);

    assertThat(summary.faults()).isEmpty();
    assertThat(summary.paymentFile()).isTrue();
    assertThat(summary.entries()).isEqualTo(partner.options().containsKey("balanced") ? 21 : 20);
    assertThat(replies).isNotEmpty().noneMatch(Reply::mustMatch);
  }

  @ParameterizedTest
  @MethodSource("partners")
  void theLargestAmountArrivesWhole(Partner partner) throws IOException {
    Limits limits = partner.writer().limits();
    Payout largest =
        new Payout(
            "P1",
            1,
            partner.writer().payee(partner.row(0)),
            new Money(limits.currency(), limits.maxAmount()));

    assertThat(partner.receive(partner.write(List.of(largest)), new ArrayList<>()).totalMinor())
        .isEqualTo(limits.maxAmount());
  }

  @ParameterizedTest
  @MethodSource("partners")
  void theBankRefusesAChangedAmountOrACutFile(Partner partner) throws IOException {
    List<Payout> payouts = new ArrayList<>(partner.payouts(2, 1));
    payouts.add(
        new Payout(
            "P3",
            3,
            payouts.get(0).payee(),
            new Money(payouts.get(0).amount().currency(), 8_642_000)));
    byte[] file = partner.write(payouts);
    byte[] changed =
        new String(file, StandardCharsets.UTF_8)
            .replaceFirst("86420", "86421")
            .getBytes(StandardCharsets.UTF_8);

    assertThatThrownBy(() -> partner.receive(changed, new ArrayList<>()))
        .isInstanceOf(Malformed.class)
        .hasMessageContaining("state");
    assertThatThrownBy(
            () -> partner.receive(Arrays.copyOf(file, file.length - 5), new ArrayList<>()))
        .isInstanceOf(Malformed.class);
    assertThat(BankFiles.read(new ByteArrayInputStream(changed), reply -> {}).faults())
        .isNotEmpty();
  }

  @Test
  void aTraceThatWrapsBeginsANewBatch() throws IOException {
    Partner partner = new Partner("nacha", Map.of("balanced", "true"));
    List<Entry> entries = new ArrayList<>();

    partner.receive(partner.write(partner.payouts(3, 9_999_997)), entries);

    assertThat(entries)
        .extracting(Entry::trace)
        .containsExactly("021000029999997", "021000029999998", "021000020000001");
  }

  @Test
  void moreThanABatchOrALotCanCountGoesIntoTheNext() throws IOException {
    for (Map.Entry<String, Integer> size :
        Map.of("nacha", 1_000_001, "cnab240", 50_001).entrySet()) {
      Partner partner = new Partner(size.getKey());
      Payout model = partner.payouts(1, 1).get(0);
      FileHeader header = partner.header(size.getValue(), size.getValue() * model.amount().minor());
      Iterator<Payout> payouts =
          LongStream.rangeClosed(1, header.count())
              .mapToObj(n -> new Payout("P" + n, n, model.payee(), model.amount()))
              .iterator();
      ByteArrayOutputStream out = new ByteArrayOutputStream();

      partner.writer().write(header, payouts, out);

      assertThat(
              Rail.of(partner.format())
                  .parse(new ByteArrayInputStream(out.toByteArray()), entry -> {})
                  .count())
          .isEqualTo(header.count());
    }
  }

  @Test
  void theBankSharesNoCodeWithTheFormatsItJudges() {
    ArchRuleDefinition.noClasses()
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.baton.bankfiles..")
        .check(
            new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .importPackagesOf(Rail.class));
  }
}
