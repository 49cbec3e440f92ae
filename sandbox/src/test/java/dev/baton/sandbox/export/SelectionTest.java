package dev.baton.sandbox.export;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.sandbox.spanner.Read;
import dev.baton.sandbox.spanner.SpannerStandIn;
import org.junit.jupiter.api.Test;

/** Which tables and columns are copied, and under what names. */
class SelectionTest extends ExportCase {
  @Test
  void copiesNamedSchemasEmptyTablesAndReservedWords() {
    shop.createTable(BEFORE, "Order", "Select INT64", "Order BOOL").upsert(BEFORE, 1, true);
    shop.createTable(BEFORE, "search", "id INT64", "words TOKENLIST", "soon BOOL WRITE_ONLY");
    numbers("audit.Events", 3);
    numbers("unsplit", 3).partitions(0);

    var result = run();

    assertThat(columns(result, "order")).containsExactly("Select", "Order");
    assertThat(columns(result, "search")).containsExactly("id");
    assertThat(rows(result, "search")).isEmpty();
    assertThat(ids(result, "audit.events")).isEqualTo(upTo(3));
    assertThat(ids(result, "unsplit")).isEqualTo(upTo(3));
    assertThat(views())
        .containsExactly(
            "baton.nightly__shop__audit__events",
            "baton.nightly__shop__order",
            "baton.nightly__shop__search",
            "baton.nightly__shop__unsplit");
  }

  @Test
  void whatIsLeftOutIsNeverRead() {
    numbers("Orders", 2);
    numbers("audit.events", 2);
    numbers("drafts", 2);
    define("include: [orders, AUDIT.events], exclude: [ORDERS.Note, audit.events.note, drafts.id]");

    var result = run();

    assertThat(result.output("copy").tables()).containsOnlyKeys("shop.orders", "shop.audit.events");
    assertThat(shop.reads()).flatExtracting(Read::columns).containsOnly("id");
    assertThat(shop.reads("drafts")).isEmpty();
  }

  @Test
  void entryThatMatchesNothingHaltsBeforeAnyRowIsRead() {
    shop.createTable(BEFORE, "comments", "id INT64", "author_ip STRING(MAX)");

    define("exclude: [comments.autor_ip]");
    assertThat(run()).halted("copy").says("Did you mean \"comments.author_ip\"?");
    define("include: [coments]");
    assertThat(run()).halted("copy").says("Did you mean \"comments\"?");
    define("exclude: [comments.id, comments.author_ip]");
    assertThat(run()).halted("copy").says("No column of comments is left");
    define("exclude: [comments]");
    assertThat(run()).halted("copy").says("leaves no table");

    assertThat(shop.reads("comments")).isEmpty();
  }

  @Test
  void postgresNamesKeepTheirCaseAndMustNotCollide() {
    usePostgres();
    shop.createTable(BEFORE, "Users", "id bigint");
    shop.createTable(
        BEFORE,
        "users",
        "id bigint",
        "\"first \"name\" text",
        "_PARTITIONTIME date",
        "2fa boolean",
        "Mail text",
        "mail text");

    assertThat(run()).halted("copy").says("Users and users would both be named users");
    define("exclude: [Users]");
    assertThat(run()).halted("copy").says("users.Mail and users.mail");
    define("exclude: [Users, public.USERS.MAIL]");

    assertThat(columns(run(), "users"))
        .containsExactly("id", "first__name", "c__PARTITIONTIME", "c_2fa", "Mail");
  }

  @Test
  void wrongDatabaseHaltsSayingWhatToCheck() {
    sandbox.set("baton.spanner.databases.gone", SpannerStandIn.path("gone"));

    assertThat(run()).halted("copy").says("shop had no tables");
    pipeline("copy: { export: { database: shops } }");
    assertThat(run())
        .halted("copy")
        .says("baton.spanner.databases.shops", "Did you mean \"shop\"?");
    pipeline("copy: { export: { database: gone } }");
    assertThat(run()).halted("copy").says("Database not found");
  }
}
