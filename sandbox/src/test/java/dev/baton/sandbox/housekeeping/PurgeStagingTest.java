package dev.baton.sandbox.housekeeping;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.cloud.storage.BlobInfo;
import dev.baton.sandbox.Shell;
import dev.baton.sandbox.storage.StorageStandIn;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class PurgeStagingTest extends HousekeepingCase {
  private static final String PIECE = "/copy/1/00000000-0000-0000-0000-000000000000.avro";
  private static final List<String> NOT_STAGED_BY_A_RUN =
      List.of(
          "baton/partners/p/2027-01-04T0100" + PIECE,
          "baton/staging-too/p/2027-01-04T0100" + PIECE,
          "baton/staging/p/2027-01-04T0100/copy/1/notes.txt",
          "baton/staging/unknown/2027-01-04T0100" + PIECE);

  @Test
  void whatAHaltedExportStagedGoesOnlyOnceNothingCanGoOnWithIt() throws IOException {
    StorageStandIn storage = sandbox.standIns().storage();
    var longAgo = sandbox.clock().instant().minus(Duration.ofMinutes(45));
    var shop = sandbox.standIns().spanner().database("shop");
    shop.createTable(longAgo, "orders", "id INT64").upsert(longAgo, 1);
    pipeline("copy: { export: { database: shop }, when: wanted }");
    Shell shell = new Shell(sandbox);
    shell.type("flag", "set", "wanted", "on");
    bigQuery.faults().failJobs(job -> true, "accessDenied");
    assertThat(sandbox.run("p", MONDAY)).halted("copy");
    for (String name : NOT_STAGED_BY_A_RUN) {
      storage.client().writer(BlobInfo.newBuilder(StorageStandIn.BUCKET, name).build()).close();
    }
    List<String> all = storage.objects();
    assertThat(all).hasSizeGreaterThan(NOT_STAGED_BY_A_RUN.size() + 2);

    keepHouseAfter(8);
    assertThat(storage.objects()).as("halted").isEqualTo(all);

    shell.type("flag", "set", "wanted", "off");
    assertThat(sandbox.run("p", MONDAY)).succeeded();
    keepHouseAfter(8);
    assertThat(storage.objects()).as("off").isEqualTo(all);

    shell.type("skip", "p", "copy", "--at", MONDAY, "--reason", "Too late.");
    assertThat(sandbox.run("p", MONDAY)).succeeded();
    keepHouseAfter(6);
    assertThat(storage.objects()).as("young").isEqualTo(all);

    keepHouseAfter(1);
    assertThat(storage.objects()).isEqualTo(NOT_STAGED_BY_A_RUN);
  }
}
