package dev.baton.bankfiles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.baton.bankfiles.reply.Meaning;
import dev.baton.bankfiles.reply.Reply;
import dev.baton.bankfiles.reply.Summary;
import dev.baton.bankfiles.reply.UnreadableFile;
import java.io.IOException;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReturnCodesTest {
  @ParameterizedTest
  @CsvSource({
    "21,99R03,RETURNED",
    "22,99R03,RETURNED",
    "21,99R24,DUPLICATE",
    "21,99R06,UNEXPLAINED",
    "21,99R97,UNEXPLAINED",
    "21,99R68,OTHER",
    "26,99R01,OTHER",
    "21,98C01,CHANGED",
    "21,98C61,OTHER"
  })
  void aNachaReturnFreesMoneyOnlyForACredit(String transaction, String addenda, Meaning meaning)
      throws IOException {
    String file = nacha(transaction, "322271620000001") + "7" + addenda + "021000020000042\n";

    assertThat(Fixtures.replies(file))
        .extracting(Reply::meaning, Reply::trace, Reply::reference, Reply::account)
        .containsExactly(tuple(meaning, "021000020000042", "P1", "****321"));
  }

  @Test
  void aBanksOwnRejectIsFoundWhereTheTraceShouldBe() throws IOException {
    assertThat(Fixtures.replies(nacha("22", "REJ060100000042")))
        .extracting(Reply::meaning, Reply::code, Reply::trace)
        .containsExactly(tuple(Meaning.UNEXPLAINED, "REJ06010", ""));
  }

  @Test
  void nachaEntriesWithNoHeadersAreReadAndReported() throws IOException {
    Summary summary = Fixtures.summary(nacha("22", "021000020000042").substring(30));

    assertThat(summary.entries()).isEqualTo(1);
    assertThat(summary.complete()).isFalse();
  }

  @Test
  void aRecordThatIsTooLongIsRefusedRatherThanMisread() {
    assertThatThrownBy(() -> Fixtures.replies(nacha("22", "32227162000000199")))
        .hasMessageContaining("Record 2 is longer than 94");
  }

  @ParameterizedTest
  @CsvSource({
    "237,0,00,,PAID",
    "237,0,00ZA,,PAID",
    "237,0,BD,00,ACCEPTED",
    "237,0,BD00000000,,ACCEPTED",
    "237,0,AN00000000,,REFUSED",
    "237,0,ZA00000000,,OTHER",
    "237,0,ZA00,,PAID",
    "237,0,Q7,,OTHER",
    "237,0,00Q7,,OTHER",
    "237,0,ANQ7,,UNEXPLAINED",
    "237,0,,00,OTHER",
    "237,0,,HI,UNEXPLAINED",
    "237,0,,HATA,REFUSED",
    "237,0,BD,TA,OTHER",
    "237,0,AN,AA,DUPLICATE",
    "237,0,AE,,REFUSED",
    "341,0,AE,,ACCEPTED",
    "341,0,DV,,RETURNED",
    "237,0,DV,,OTHER",
    "237,3,00,,UNEXPLAINED",
    "237,5,AP,,OTHER",
    "237,9,00,,OTHER"
  })
  void aCnabCodeCountsOnlyIfKnownAndUncontradicted(
      String bank, String movement, String codes, String lotCodes, Meaning meaning)
      throws IOException {
    String file =
        String.join(
            "\n",
            String.format("%-142s2", bank + "00000"),
            bank + "00011C",
            String.format(
                "%-119s%-111s%s",
                bank + "0001300001A" + movement, "000000000001000", Objects.toString(codes, "")),
            String.format(
                "%-230s%s",
                bank + "00015         000003000000000000001000", Objects.toString(lotCodes, "")),
            bank + "99999         000001000005");

    assertThat(Fixtures.summary(file).faults()).isEmpty();
    assertThat(Fixtures.replies(file)).extracting(Reply::meaning).containsExactly(meaning);
  }

  @ParameterizedTest
  @CsvSource({"3,50,RETURNED", "2,50,UNEXPLAINED", "7,50,UNEXPLAINED", "3,13,OTHER"})
  void aBecsReturnFreesMoneyOnlyForACredit(String code, String transaction, Meaning meaning)
      throws IOException {
    assertThat(
            Fixtures.replies(
                "0                 01NAB\n2083-047    55501" + code + transaction + "0000001000"))
        .extracting(Reply::meaning)
        .containsExactly(meaning);
  }

  @ParameterizedTest
  @CsvSource({
    "I,900,REFUSED",
    "I,905,RETURNED",
    "I,903,UNEXPLAINED",
    "I,977,UNEXPLAINED",
    "J,901,OTHER",
    "C,450,UNRELATED"
  })
  void aCpaReturnFreesMoneyOnlyForACredit(String type, String code, Meaning meaning)
      throws IOException {
    assertThat(
            Fixtures.replies(
                "A00000000112345678900001027005\n"
                    + type
                    + "00000000212345678900001"
                    + code
                    + "0000001000"))
        .extracting(Reply::meaning)
        .containsExactly(meaning);
  }

  @ParameterizedTest
  @CsvSource({
    "' ',empty",
    "payee;amount,does not start like",
    "-----BEGIN PGP MESSAGE,Decrypt",
    "<html/>,holds no pain.001"
  })
  void otherFilesAreRefusedWithTheCause(String file, String cause) {
    assertThatThrownBy(() -> Fixtures.replies(file))
        .isInstanceOf(UnreadableFile.class)
        .hasMessageContaining(cause);
  }

  private static String nacha(String transaction, String trace) {
    return "101 021000021 123456789270105\n"
        + String.format("6%s021000021%-17s0000001000%-39s1%s", transaction, "7654321", "P1", trace)
        + "\n";
  }
}
