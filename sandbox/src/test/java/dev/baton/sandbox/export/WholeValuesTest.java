package dev.baton.sandbox.export;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Value;
import dev.baton.sandbox.Result;
import io.grpc.Status;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** G4: every value arrives exactly, or the export stops and names its column. */
class WholeValuesTest extends ExportCase {
  private static final String WIDE_JSON = "{\"n\":123456789012345678901234567890.10,\"s\":\"é\"}";
  private static final String UUID = "0b6e2f3c-1111-4222-8333-444455556666";
  private static final byte[] BYTES = {0, -1, 127};
  private static final List<Object> DOUBLES =
      List.of(-0.0, Double.NaN, Double.NEGATIVE_INFINITY, Double.MIN_VALUE, Double.MAX_VALUE, 0.1);

  private record Sample(String type, List<?> written, List<?> expected) {
    Sample(String type, Object... values) {
      this(type, List.of(values), List.of(values));
    }
  }

  @Test
  void everyGoogleSqlTypeArrivesAloneAndInAnArray() {
    String most = "99999999999999999999999999999.999999999";
    check(
        "ARRAY<%s>",
        new Sample("BOOL", true, false),
        new Sample("INT64", Long.MIN_VALUE, Long.MAX_VALUE, 0L),
        new Sample("FLOAT64", DOUBLES, DOUBLES),
        new Sample(
            "FLOAT32",
            List.of(0.1f, Float.POSITIVE_INFINITY),
            List.of(0.10000000149011612, Double.POSITIVE_INFINITY)),
        new Sample(
            "NUMERIC",
            new BigDecimal(most),
            new BigDecimal("-" + most),
            new BigDecimal("0.000000001"),
            new BigDecimal("1000.000000000")),
        new Sample("STRING(MAX)", "", "日本語 😀 \n'\"\\", "😀é".repeat(200_000)),
        new Sample("BYTES(MAX)", BYTES, new byte[0]),
        new Sample("PROTO<shop.Order>", (Object) BYTES),
        new Sample("ENUM<shop.State>", 3L),
        new Sample(
            "DATE", LocalDate.of(1, 1, 1), LocalDate.of(1582, 10, 10), LocalDate.of(9999, 12, 31)),
        new Sample(
            "TIMESTAMP",
            Instant.parse("0001-01-01T00:00:00Z"),
            Instant.parse("1969-12-31T23:59:59.500Z"),
            Instant.parse("9999-12-31T23:59:59.999999Z")),
        new Sample("JSON", WIDE_JSON, "null"),
        new Sample("UUID", UUID));
  }

  @Test
  void everyPostgresTypeArrivesAloneAndInAnArray() {
    usePostgres();
    check(
        "%s[]",
        new Sample("boolean", true),
        new Sample("bigint", -5L),
        new Sample("double precision", DOUBLES, DOUBLES),
        new Sample("real", List.of(1.5f), List.of(1.5)),
        new Sample("numeric", "NaN", "1.50", "9".repeat(200) + "." + "1".repeat(100)),
        new Sample("character varying(10)", "text"),
        new Sample("bytea", (Object) BYTES),
        new Sample("date", LocalDate.of(2024, 2, 29)),
        new Sample("timestamp with time zone", AS_OF),
        new Sample("jsonb", WIDE_JSON),
        new Sample("uuid", UUID));
  }

  @Test
  void timestampsLoseTheirNanosecondsAndNothingElse() {
    var random = new Random(4);
    var times = shop.createTable(BEFORE, "times", "id INT64", "v TIMESTAMP");
    var expected = new ArrayList<Instant>();
    for (int id = 0; id < 500; id++) {
      long second = random.nextLong(-62_135_596_800L, 253_402_300_800L);
      var time = Instant.ofEpochSecond(second, random.nextInt(1_000_000_000) | 1);
      // Spanner drops a fraction's trailing zeros, so it can have any length.
      String text = time.toString().substring(0, 21 + id % 9) + "Z";
      times.upsert(BEFORE, id, Value.newBuilder().setStringValue(text).build());
      expected.add(Instant.parse(text).truncatedTo(ChronoUnit.MICROS));
    }

    assertThat(values(run(), "times")).isEqualTo(expected);
  }

  @Test
  void valueThatCannotArriveHaltsNamingItsColumnButNotItself() {
    var tooFine = Value.newBuilder().setStringValue("424242.0000000001").build();
    var garbled = Value.newBuilder().setStringValue("424242x").build();
    String large = "424242".repeat(1_400_000);
    shop.createTable(BEFORE, "a", "id INT64", "v ARRAY<INT64>")
        .upsert(BEFORE, 1, Arrays.asList(424242, null));
    shop.createTable(BEFORE, "b", "id INT64", "v NUMERIC").upsert(BEFORE, 1, tooFine);
    shop.createTable(BEFORE, "c", "id INT64", "v INT64").upsert(BEFORE, 1, garbled);
    shop.createTable(BEFORE, "d", "id INT64", "v INTERVAL");
    shop.createTable(BEFORE, "e", "id INT64", "v STRING(MAX)", "w STRING(MAX)")
        .upsert(BEFORE, 1, large + "!", large);

    for (String table : List.of("a", "b", "c", "d", "e")) {
      define("include: [" + table + "]");
      var result = run();
      assertThat(result).halted("copy").says("Column v of table " + table);
      assertThat(result.message()).doesNotContain("424242");
    }
    assertThat(bigQuery.jobs()).isEmpty();

    define("exclude: [a.v, b.v, c.v, d.v, e.v]");
    assertThat(rows(run(), "e").get(0)).containsEntry("w", large);
  }

  @Test
  void spannersOwnErrorIsNotQuotedIfItMayHoldARow() {
    numbers("orders", 1);
    shop.failReads(Status.OUT_OF_RANGE.withDescription("Bad int64 value: 424242"));

    var result = run();

    assertThat(result).halted("copy").says("orders", "OUT_OF_RANGE");
    assertThat(result.message()).doesNotContain("424242");
  }

  private void check(String arrayOf, Sample... samples) {
    for (int i = 0; i < samples.length; i++) {
      String type = samples[i].type();
      var alone = shop.createTable(BEFORE, "alone" + i, "id INT64", "v " + type).partitions(1);
      alone.upsert(BEFORE, -1, (Object) null);
      for (int id = 0; id < samples[i].written().size(); id++) {
        alone.upsert(BEFORE, id, samples[i].written().get(id));
      }
      shop.createTable(BEFORE, "array" + i, "id INT64", "v " + arrayOf.formatted(type))
          .partitions(1)
          .upsert(BEFORE, 0, (Object) null)
          .upsert(BEFORE, 1, List.of())
          .upsert(BEFORE, 2, samples[i].written());
    }
    define("publish: false");

    var result = run();

    for (int i = 0; i < samples.length; i++) {
      var expected = samples[i].expected();
      var alone = values(result, "alone" + i);
      var arrays = values(result, "array" + i);
      assertThat(alone.get(0)).as(samples[i].type()).isNull();
      assertThat(alone.subList(1, alone.size()).toArray()).isEqualTo(expected.toArray());
      assertThat(arrays.subList(0, 2)).containsExactly(List.of(), List.of());
      assertThat(((List<?>) arrays.get(2)).toArray()).isEqualTo(expected.toArray());
    }
  }

  private List<Object> values(Result result, String table) {
    return rows(result, table).stream().map(row -> row.get("v")).toList();
  }
}
