package dev.baton.sandbox.sql;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static dev.baton.sandbox.sql.Nightly.BUILD;
import static dev.baton.sandbox.sql.Nightly.DAY;
import static dev.baton.sandbox.sql.Nightly.MONDAY;
import static dev.baton.sandbox.sql.Nightly.SATURDAY;
import static dev.baton.sandbox.sql.Nightly.SUNDAY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.cloud.bigquery.Field;
import com.google.cloud.bigquery.LegacySQLTypeName;
import com.google.cloud.bigquery.Schema;
import com.google.cloud.bigquery.StandardTableDefinition;
import com.google.cloud.bigquery.TableId;
import com.google.cloud.bigquery.TableInfo;
import dev.baton.ledger.Claim;
import dev.baton.ledger.LostClaim;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import dev.baton.sandbox.bigquery.ReceivedJob;
import dev.baton.starter.Started;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/** G5: a stable name moves only forward, and only for its owner. */
@ExtendWith(SandboxExtension.class)
class PublishTest {
  private Nightly nightly;

  @BeforeEach
  void define(Sandbox sandbox) {
    nightly = new Nightly(sandbox).define(DAY);
  }

  @Test
  void anOlderDateLeavesTheViewAloneAndARedoOfTheNewestMovesIt() {
    assertThat(nightly.run(MONDAY)).succeeded();

    var older = nightly.run(SUNDAY);
    assertThat(nightly.redo(SUNDAY)).succeeded();

    assertThat(older.output("totals").summary())
        .isEqualTo("1 row, baton.nightly__totals stays on the newer nightly/2027-01-04T01:00");
    assertThat(nightly.published()).containsExactly(MONDAY);
    assertThat(nightly.define("SELECT 'mended' AS day").redo(MONDAY)).succeeded();
    assertThat(nightly.published()).containsExactly("mended");
  }

  @Test
  void aStalledRequestCannotMoveTheViewBack(Sandbox sandbox) throws InterruptedException {
    var stall = nightly.faults().holdRequests(ReceivedJob::isPublish).times(1);
    Started sunday = sandbox.start("nightly", SUNDAY);
    stall.awaitStrike();

    assertThat(nightly.run(MONDAY)).succeeded();
    stall.close();

    assertThat(sandbox.await(sunday)).succeeded();
    assertThat(nightly.published()).containsExactly(MONDAY);
    assertThat(nightly.received(ReceivedJob::isPublish)).hasSize(2);
  }

  @Test
  void aStalledRequestIsADuplicateEvenIfOthersCouldNotSendIt(Sandbox sandbox)
      throws InterruptedException {
    var stall = nightly.faults().holdRequests(ReceivedJob::isPublish).times(1);
    Started sunday = sandbox.start("nightly", SUNDAY);
    stall.awaitStrike();
    var refusal =
        nightly
            .faults()
            .failRequests(job -> job.isPublish() && job.sql().contains("20270103T"), "invalid");

    assertThat(nightly.run(MONDAY)).succeeded();
    refusal.close();
    stall.close();

    assertThat(sandbox.await(sunday).output("totals").summary()).contains("stays on the newer");
    assertThat(nightly.published()).containsExactly(MONDAY);
  }

  @Test
  void runsThatPublishAtOnceEndOnTheNewest(Sandbox sandbox) throws InterruptedException {
    var gate = nightly.faults().holdJobs(BUILD);
    List<Started> starts =
        IntStream.of(27, 31, 25, 30, 26, 29, 28)
            .mapToObj(day -> sandbox.start("nightly", "2026-12-" + day))
            .toList();
    gate.awaitStrikes(starts.size());

    gate.close();

    starts.forEach(start -> assertThat(sandbox.await(start)).succeeded());
    assertThat(nightly.published()).containsExactly("2026-12-31");
    assertThat(nightly.received(ReceivedJob::isPublish)).extracting(ReceivedJob::sql).isSorted();
  }

  @Test
  void anAttemptThatLostItsJobGetsNoNumber(Sandbox sandbox) {
    var finished = new Claim(nightly.run(MONDAY).run(), "totals", 1, 1);

    assertThatThrownBy(() -> sandbox.ledger().publishes().begin(finished, "t", 1, "", "SELECT 1"))
        .isInstanceOf(LostClaim.class);
  }

  @Test
  void aPublishThatFailedForGoodBlocksNothing() {
    assertThat(nightly.run(SATURDAY)).succeeded();
    try (var denied = nightly.faults().failJobs(ReceivedJob::isPublish, "accessDenied")) {
      assertThat(nightly.run(MONDAY))
          .halted("totals")
          .says("publish sandbox.baton.", "accessDenied");
    }
    assertThat(nightly.published()).containsExactly(SATURDAY);

    assertThat(nightly.run(SUNDAY)).succeeded();
    assertThat(nightly.published()).containsExactly(SUNDAY);
    assertThat(nightly.run(MONDAY)).succeeded();
    assertThat(nightly.published()).containsExactly(MONDAY);
    assertThat(nightly.received(BUILD)).hasSize(3);
  }

  @Test
  void anotherJobGetsANameOnlyWhenAPersonHandsItOver() {
    assertThat(nightly.run(SUNDAY)).succeeded();
    nightly.jobs("sums: { sql: { file: totals.sql, publishAs: nightly__totals } }");

    assertThat(nightly.run(MONDAY))
        .halted("sums")
        .says("belongs to the job totals of the pipeline nightly", "--set_label baton_job:sums");
    assertThat(nightly.published()).containsExactly(SUNDAY);

    var client = nightly.bigQuery().client();
    var view = client.getTable(TableId.of("baton", "nightly__totals"));
    client.update(view.toBuilder().setLabels(Map.of("baton_job", "sums")).build());
    assertThat(nightly.run(MONDAY)).succeeded();
    assertThat(nightly.published()).containsExactly(MONDAY);
  }

  @Test
  void anotherPipelineCannotTakeAName(Sandbox sandbox) {
    assertThat(nightly.run(SUNDAY)).succeeded();
    nightly.jobs("totals: { sql: { file: totals.sql, publish: none } }");
    sandbox.file(
        "other.yaml",
        "name: other\njobs: { totals: { sql: { file: totals.sql, publishAs: nightly__totals } } }");

    assertThat(sandbox.run("other", "now")).halted("totals").says("of the pipeline nightly");
    assertThat(nightly.published()).containsExactly(SUNDAY);
  }

  @Test
  void whatBatonDidNotMakeIsLeftAlone() {
    var columns = StandardTableDefinition.of(Schema.of(Field.of("n", LegacySQLTypeName.INTEGER)));
    nightly
        .bigQuery()
        .client()
        .create(TableInfo.of(TableId.of("baton", "nightly__totals"), columns));

    assertThat(nightly.run(MONDAY)).halted("totals").says("Baton did not make it");
  }
}
