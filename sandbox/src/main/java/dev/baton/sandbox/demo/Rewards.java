package dev.baton.sandbox.demo;

import static dev.baton.sandbox.demo.Company.FOUNDED;
import static java.util.stream.Collectors.joining;

import dev.baton.sandbox.spanner.SpannerDatabase;
import dev.baton.sandbox.spanner.SpannerStandIn;
import dev.baton.sandbox.spanner.SpannerTable;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The made-up data of the shipped payout pipelines, dated like that of {@link Company}. */
public final class Rewards {
  private static final String DATABASE = "merchants";
  private static final String ACCOUNTS = "bank_accounts";
  private static final String CNPJ = "12.ABC.345/01DE-35";
  private static final List<String> DETAILS =
      List.of(
          "account_number",
          "routing_number",
          "institution_number",
          "transit_number",
          "iban",
          "bank_code",
          "branch",
          "bsb");
  private static final List<Merchant> MERCHANTS =
      Stream.of(Market.values()).flatMap(market -> market.merchants().stream()).toList();

  private final List<Redemption> redemptions;

  public Rewards(Instant now) {
    redemptions =
        Company.daysAround(now)
            .flatMap(day -> MERCHANTS.stream().flatMap(merchant -> Redemption.of(merchant, day)))
            .toList();
  }

  /** In minor units, less refunds. */
  long earned(Merchant merchant, Instant until) {
    return redemptions.stream()
        .filter(redemption -> redemption.merchant().equals(merchant))
        .mapToLong(redemption -> redemption.worthAt(until))
        .sum();
  }

  /** Creates the database {@code merchants}. */
  public void writeTo(SpannerStandIn spanner) {
    SpannerDatabase database = spanner.database(DATABASE).retention(Company.RETENTION);
    SpannerTable merchants =
        Company.table(
            database,
            "merchants",
            "merchant_id STRING(36), legal_name STRING(MAX), tax_id STRING(MAX)");
    Company.table(
        database,
        ACCOUNTS,
        Stream.concat(Stream.of("merchant_id", "currency"), DETAILS.stream())
            .map(column -> column + " STRING(36)")
            .collect(joining(", ")));
    for (Merchant merchant : MERCHANTS) {
      merchants.upsert(
          FOUNDED,
          merchant.id(),
          merchant.name(),
          merchant.market() == Market.BRAZIL ? CNPJ : null);
      giveAccount(spanner, merchant, 0, FOUNDED);
    }
    SpannerTable table =
        Company.table(
            database,
            "redemptions",
            "redemption_id INT64, merchant_id STRING(36), member_id INT64, currency STRING(3),"
                + " price_minor INT64, redeemed_at TIMESTAMP, refunded_at TIMESTAMP");
    for (Redemption redemption : redemptions) {
      write(table, redemption, null);
      if (redemption.refundedAt() != null) {
        write(table, redemption, redemption.refundedAt());
      }
    }
  }

  /** From that instant, the merchant is paid at its nth account. */
  static void giveAccount(SpannerStandIn spanner, Merchant merchant, int nth, Instant at) {
    Map<String, String> details = merchant.details(nth);
    Stream<String> owner = Stream.of(merchant.id(), merchant.market().currency());
    spanner
        .database(DATABASE)
        .table(ACCOUNTS)
        .upsert(at, Stream.concat(owner, DETAILS.stream().map(details::get)).toArray());
  }

  private static void write(SpannerTable table, Redemption it, @Nullable Instant refundedAt) {
    table.upsert(
        refundedAt == null ? it.redeemedAt() : refundedAt,
        it.id(),
        it.merchant().id(),
        it.member(),
        it.merchant().market().currency(),
        it.price(),
        it.redeemedAt(),
        refundedAt);
  }
}
