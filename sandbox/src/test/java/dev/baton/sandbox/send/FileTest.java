package dev.baton.sandbox.send;

import static dev.baton.sandbox.ResultAssert.assertThat;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.baton.ledger.Json;
import dev.baton.sandbox.Result;
import dev.baton.sandbox.Sandbox;
import dev.baton.sandbox.SandboxExtension;
import dev.baton.sandbox.bank.Rail;
import dev.baton.starter.Started;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@ExtendWith(SandboxExtension.class)
@Timeout(180)
class FileTest {
  @ParameterizedTest
  @MethodSource("dev.baton.bankfiles.BankFiles#formats")
  void everyFormatIsSplitAndPaidOnceHoweverOftenItIsRedone(String format, Sandbox sandbox) {
    Payer payer = new Payer(sandbox, format);
    payer.bank.set("originator.maxPayouts", "2");

    assertThat(payer.run(4)).succeeded();
    assertThat(sandbox.redo("pay", Payer.date(4), "pay")).succeeded();

    payer.assertPaidThrough(4);
    assertThat(payer.bank.books().files())
        .containsExactly(payer.file(1).file().name(), payer.file(2).file().name());
    assertThat(payer.file(1).file().bankId()).isNotEqualTo(payer.file(2).file().bankId());
  }

  @Test
  void numbersGoOnFromTheOpeningOnesAndAVoidedFileKeepsItsOwn(Sandbox sandbox) {
    Payer payer = new Payer(sandbox);
    payer
        .bank
        .withPgp()
        .set("firstFileNumber", "41")
        .set("firstTraceNumber", "900")
        .set("leadDays", "2");
    payer.only(4, "book", "build");
    payer.must("void p-41 --reason wrong");

    assertThat(payer.run(8)).succeeded();

    payer.assertPaidThrough(8);
    assertThat(payer.bank.books().bookings())
        .extracting(booking -> booking.entry().trace().substring(8))
        .containsExactly("0000903", "0000904", "0000905");
    // The 8th is a Friday.
    assertThat(payer.file(42).file().valueDate()).isEqualTo("2027-01-12");
  }

  @Test
  void aLateRunIsDueAfterTodayInTheBanksZone(Sandbox sandbox) {
    Payer payer = new Payer(sandbox);
    payer.reach(7);

    assertThat(payer.run(4)).succeeded();

    // In New York it is still the 6th.
    assertThat(payer.file(1).file().valueDate()).isEqualTo("2027-01-07");
  }

  @Test
  void anAttemptWhoseBatchWasTakenApartRecordsNothing(Sandbox sandbox) throws Exception {
    Payer payer = new Payer(sandbox);
    payer.only(4, "book");
    Started started;
    // The manifest's last part is the first thing that reads the credits.
    try (Connection other = sandbox.ledgerSettings().dataSource().getConnection();
        var statement = other.createStatement()) {
      other.setAutoCommit(false);
      statement.execute("LOCK credits");
      started = sandbox.start("pay", Payer.date(4));
      while (sandbox.standIns().storage().objects().stream()
          .noneMatch(name -> name.endsWith("earnings.csv"))) {
        Thread.sleep(20);
      }
      statement.execute(
          "UPDATE earnings SET payout = NULL; DELETE FROM payouts; UPDATE batches SET superseded = true");
      other.commit();
    }

    assertThat(sandbox.await(started).output("build").summary()).isEqualTo("no payouts to file");
    assertThat(payer.run(5)).succeeded();
    payer.assertPaidThrough(5);
  }

  @Test
  void aFileThatCouldNotBeStoredUsesUpNoNumber(Sandbox sandbox) {
    Payer payer = new Payer(sandbox);
    payer.only(4, "book");
    sandbox.standIns().storage().failUploads(403);
    assertThat(payer.run(4)).halted("build");
    sandbox.standIns().storage().mend();

    assertThat(payer.run(4).output("deliver").summary()).isEqualTo("sent p-1");
    payer.assertPaidThrough(4);
  }

  @Test
  void inShadowAFileIsBuiltApartAndNothingIsBookedOrSent(Sandbox sandbox) throws IOException {
    Payer payer = new Payer(sandbox);
    payer.bank.set("shadow", "true");

    Result result = payer.run(4);

    assertThat(result).succeeded();
    List<String> objects = sandbox.standIns().storage().objects();
    assertThat(objects).singleElement().asString().startsWith("payments/p/shadow/2027-01-04-");
    try (InputStream in = Files.newInputStream(payer.object(objects.get(0)))) {
      List<Long> amounts = new ArrayList<>();
      Rail.of("nacha").parse(in, entry -> amounts.add(entry.amountMinor()));
      assertThat(amounts).containsExactly(401L, 402L, 403L);
    }
    assertThat(payer.bank.books().files()).isEmpty();
    assertThat(payer.must("list")).contains("No files.");
  }

  @Test
  void theCommandsShowAFileWithoutItsAccounts(Sandbox sandbox) {
    Payer payer = new Payer(sandbox);
    payer.run(4);

    assertThat(payer.must("list p"))
        .containsSubsequence("p-1", "delivered", "3 payouts", "12.06 USD");
    assertThat(payer.must("show p-1 --limit 2"))
        .containsSubsequence(
            "built", "intended", "delivered", "4.01 USD  ****3201  shop1", "1 more")
        .doesNotContain(payer.account(1), "Zo");
    JsonNode shown = Json.read(payer.must("show p-1 --json"), JsonNode.class);
    assertThat(shown.at("/items/2/account").asText()).isEqualTo("****3203");
    assertThat(shown.at("/total").asLong()).isEqualTo(1206);
    payer.refuses("show p-2", "no file \"p-2\"");
    payer.refuses("void p-1 --reason oops", "was delivered");
    payer.refuses("resolve p-1 --not-delivered --reason oops", "was delivered");
    payer.refuses("import q", "no partner");
  }
}
