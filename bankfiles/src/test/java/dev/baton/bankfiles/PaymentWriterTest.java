package dev.baton.bankfiles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.baton.bankfiles.payee.Payee;
import dev.baton.bankfiles.payment.BadSettings;
import dev.baton.bankfiles.payment.FileHeader;
import dev.baton.bankfiles.payment.Limits;
import dev.baton.bankfiles.payment.Money;
import dev.baton.bankfiles.payment.PaymentWriter;
import dev.baton.bankfiles.payment.Payout;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class PaymentWriterTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  static List<String> formats() {
    return BankFiles.formats();
  }

  @Test
  void oneMessageNamesEverySettingThatIsMissingWrongOrUnknown() {
    assertThatThrownBy(
            () ->
                BankFiles.writer(
                    "nacha",
                    Fixtures.pairs(
                        "balanced=true;routing-number=021000022;lineEnd=cr;compnayId=987654321;fileName=../x")))
        .isInstanceOf(BadSettings.class)
        .hasMessageContainingAll(
            "name is missing",
            "companyId is missing",
            "accountNumber is missing",
            "check digit",
            "lineEnd must be",
            "no setting compnayId",
            "fileName must be")
        .hasMessageNotContainingAny("021000022", "987654321");
  }

  @ParameterizedTest
  @MethodSource("formats")
  void payoutsThatDisagreeWithTheHeaderLeaveNoCompleteFile(String format) {
    PaymentWriter writer = Fixtures.writer(format);
    Currency currency = writer.limits().currency();
    for (long[] stated : new long[][] {{1, 300}, {3, 300}, {2, 299}, {2, 301}}) {
      FileHeader header = Fixtures.header(1, 1, stated[0], new Money(currency, stated[1]));

      assertThatThrownBy(() -> writer.write(header, payouts(format, 100, 200), out))
          .hasMessageContaining("but was given");
      assertThat(out.size()).isZero();
    }
  }

  @ParameterizedTest
  @MethodSource("formats")
  void whatIsPastALimitIsRefused(String format) {
    PaymentWriter writer = Fixtures.writer(format);
    Limits limits = writer.limits();
    Money over = new Money(limits.currency(), limits.maxAmount() + 1);

    assertThatThrownBy(
            () -> writer.write(Fixtures.header(1, 1, 1, over), payouts(format, over.minor()), out))
        .hasMessageMatching(".*(at most|Split it).*");
    assertThatThrownBy(
            () ->
                writer.fileId(
                    Fixtures.header(1, 1, limits.maxCount() + 1, new Money(limits.currency(), 1))))
        .hasMessageContaining("Split it");
    assertThatThrownBy(
            () ->
                writer.fileId(
                    Fixtures.header(1, 1, 2, new Money(limits.currency(), limits.maxTotal() + 1))))
        .hasMessageContaining("Split it");
    assertThatThrownBy(() -> writer.fileId(Fixtures.header(1, 1, 1, Money.of("JPY", 1))))
        .hasMessageContaining("is in JPY");
  }

  @Test
  void aBalancingEntryAndTheBanksOwnLimitLowerWhatAFileHolds() {
    assertThat(Fixtures.writer("nacha", "balanced=true;accountNumber=5").limits().maxTotal())
        .isEqualTo(9_999_999_999L);
    assertThat(Fixtures.writer("aba", "balanced=true").limits().maxCount()).isEqualTo(999_998);
    assertThat(Fixtures.writer("aba", "maxPayouts=500").limits().maxCount()).isEqualTo(500);
  }

  @Test
  void nachaTellsThirtySixFilesADayApartAndRefusesMore() {
    PaymentWriter writer = Fixtures.writer("nacha");
    Money cent = Money.of("USD", 1);

    assertThat(
            IntStream.rangeClosed(1, 36)
                .mapToObj(n -> writer.fileId(Fixtures.header(n, n, 1, cent))))
        .doesNotHaveDuplicates()
        .startsWith("270104A")
        .endsWith("2701049");
    assertThatThrownBy(() -> writer.fileId(Fixtures.header(37, 37, 1, cent)))
        .hasMessageContaining("36 files a day");
  }

  @Test
  void cpaFileNumbersWrapPastZeroButNamesDoNot() {
    FileHeader header = Fixtures.header(10_000, 1, 1, Money.of("CAD", 1));

    assertThat(Fixtures.writer("cpa005").fileId(header)).isEqualTo("0001");
    assertThat(Fixtures.writer("cpa005").fileName(header)).isEqualTo("payouts-20270104-010000.txt");
    assertThat(
            Fixtures.writer("cpa005", "fileName=EFT_{valueDate}{time}.{number:4}").fileName(header))
        .isEqualTo("EFT_20270105010200.10000");
  }

  @Test
  void tracesMustRise() {
    Payout payout = payouts("nacha", 5).next();

    assertThatThrownBy(
            () ->
                Fixtures.writer("nacha")
                    .write(
                        Fixtures.header(1, 1, 2, Money.of("USD", 10)),
                        List.of(payout, payout).iterator(),
                        out))
        .hasMessageContaining("traces must rise");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "P234567890123456", "p1", "P<1", "123"})
  void aReferenceMustFitEveryFormat(String reference) {
    Payout payout = payouts("nacha", 5).next();

    assertThatThrownBy(() -> new Payout(reference, 1, payout.payee(), payout.amount()))
        .hasMessageContaining("reference");
  }

  @Test
  void moneyIsNeverRoundedMixedOrOverflowed() {
    Currency euro = Currency.getInstance("EUR");

    assertThat(Money.ofMajor(euro, new BigDecimal("-8.850"))).hasToString("-8.85 EUR");
    assertThat(Money.of("JPY", 885)).hasToString("885 JPY");
    assertThatThrownBy(() -> Money.ofMajor(euro, new BigDecimal("8.855")))
        .isInstanceOf(ArithmeticException.class);
    assertThatThrownBy(() -> Money.of("EUR", 1).plus(Money.of("USD", 1)))
        .hasMessageContaining("Cannot add");
    assertThatThrownBy(() -> Money.of("EUR", 1).plus(Money.of("EUR", Long.MAX_VALUE)))
        .isInstanceOf(ArithmeticException.class);
  }

  private static Iterator<Payout> payouts(String format, long... amounts) {
    PaymentWriter writer = Fixtures.writer(format);
    Payee payee = writer.payee(Fixtures.row(format));
    return IntStream.range(0, amounts.length)
        .mapToObj(
            n ->
                new Payout(
                    "P" + n, n + 1L, payee, new Money(writer.limits().currency(), amounts[n])))
        .iterator();
  }
}
