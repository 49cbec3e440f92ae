package dev.baton.bankfiles;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.baton.bankfiles.payment.Money;
import dev.baton.bankfiles.reply.Meaning;
import dev.baton.bankfiles.reply.Reply;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatementTest {
  private static final String OURS = "<Refs><EndToEndId>P1</EndToEndId></Refs>";
  private static final String BAI2 =
      """
      01,BANK,US,270105,0600,1,,,2/
      02,US,BANK,1,270104,,USD,2/
      03,5550001,,010,-100,,/
      16,447,1000,V,270104,,B1,P1,PAID 01/16, SHOP/
      16,257,1000,D,1,0,1000,B2,P1,RETURN
      88,REASON R03
      16,257,500,Z,B3,021000020000007,R24/ 16,354,7,,B4,,INTEREST/
      16,999,20,,B5,P2/
      49,2427,8/
      98,2427,1,10/
      99,2427,1,12/
      """;

  @ParameterizedTest
  @CsvSource({
    "DBIT,BOOK,ICDT,ESCT,P1,,PAID,false",
    "DBIT,PDNG,ICDT,ESCT,P1,,RECEIVED,false",
    "DBIT,INFO,ICDT,ESCT,P1,,OTHER,false",
    "DBIT,BOOK,ICDT,CHRG,P1,,UNRELATED,false",
    "DBIT,BOOK,ICDT,RRTN,P1,AC04,OTHER,false",
    "DBIT,BOOK,ICDT,ESCT,NOTPROVIDED,,UNRELATED,false",
    "CRDT,BOOK,ICDT,RRTN,P1,AC04,RETURNED,true",
    "CRDT,BOOK,ICDT,RRTN,NOTPROVIDED,AC04,RETURNED,true",
    "CRDT,BOOK,ICDT,RRTN,P1,,UNEXPLAINED,true",
    "CRDT,BOOK,ICDT,RRTN,P1,AM05,DUPLICATE,true",
    "CRDT,PDNG,ICDT,RRTN,P1,AC04,RECEIVED,false",
    "CRDT,BOOK,RDDT,UPDD,P1,MD06,UNRELATED,false",
    "CRDT,BOOK,RCDT,ESCT,P1,,OTHER,false"
  })
  void onlyABookedEntryPaysOrReturns(
      String side,
      String status,
      String family,
      String kind,
      String reference,
      String reason,
      Meaning meaning,
      boolean mustMatch)
      throws IOException {
    String details =
        "<TxDtls>"
            + OURS.replace("P1", reference)
            + (reason == null ? "" : "<RtrInf><Rsn><Cd>" + reason + "</Cd></Rsn></RtrInf>")
            + "</TxDtls>";

    assertThat(Fixtures.replies(camt(side, status, family, kind, details)))
        .extracting(Reply::meaning, Reply::mustMatch, Reply::amount)
        .containsExactly(tuple(meaning, mustMatch, Money.of("EUR", 3000)));
  }

  @Test
  void aTransactionAmongSeveralNeverTakesTheEntrysAmount() throws IOException {
    String details =
        "<TxDtls>" + OURS + "<Amt Ccy='EUR'>10</Amt></TxDtls><TxDtls>" + OURS + "</TxDtls>";

    assertThat(Fixtures.replies(debit(details)))
        .extracting(Reply::amount)
        .containsExactly(Money.of("EUR", 1000), null);
  }

  @Test
  void aBatchBookedWholeIsAboutItsFile() throws IOException {
    assertThat(Fixtures.replies(debit("<Btch><PmtInfId>F1</PmtInfId></Btch>")))
        .map(Reply::toString)
        .containsExactly("BATCH PAID BOOK F1 30.00 EUR 2027-01-05");
  }

  @Test
  void aFractionOfACentIsAFaultAndIsNotRounded() throws IOException {
    String file = debit("").replace(">30.000<", ">30.005<");

    assertThat(Fixtures.summary(debit("")).faults()).isEmpty();
    assertThat(Fixtures.summary(file).faults())
        .hasSize(2)
        .first()
        .asString()
        .contains("not rounded");
    assertThat(Fixtures.summary(file).totals()).isEmpty();
  }

  @Test
  void bai2FindsPayoutsAmongOtherBusiness() throws IOException {
    assertThat(Fixtures.summary(BAI2).faults()).isEmpty();
    assertThat(Fixtures.replies(BAI2))
        .map(Reply::toString)
        .containsExactly(
            "PAYOUT PAID 447 P1 10.00 USD 2027-01-04",
            "PAYOUT RETURNED 257 R03 P1 10.00 USD 2027-01-04",
            "PAYOUT DUPLICATE 257 R24 021000020000007 5.00 USD 2027-01-04",
            "PAYOUT UNRELATED 354 0.07 USD 2027-01-04",
            "PAYOUT OTHER 999 P2 0.20 USD 2027-01-04");
  }

  @Test
  void aSpareCommaBetweenBai2BalancesLosesNone() throws IOException {
    assertThat(Fixtures.summary(BAI2.replace("010,-100,,/", "010,-150,,,,015,50,,/")).faults())
        .isEmpty();
  }

  @Test
  void aBai2TestGroupPaysNothing() throws IOException {
    assertThat(Fixtures.replies(BAI2.replace("BANK,1,", "BANK,4,")))
        .extracting(Reply::meaning)
        .containsOnly(Meaning.UNRELATED);
  }

  @Test
  void bai2ReportsAWrongTotalAndAMissingTrailer() throws IOException {
    assertThat(Fixtures.summary(BAI2.replace("49,2427", "49,2428")).faults())
        .containsExactly(
            "Record 10, the account trailer, states a control total of 2428, but the file has 2427.");
    assertThat(Fixtures.summary(BAI2.substring(0, BAI2.indexOf("99,2427"))).complete()).isFalse();
  }

  private static String debit(String details) {
    return camt("DBIT", "BOOK", "ICDT", "ESCT", details);
  }

  private static String camt(
      String side, String status, String family, String kind, String details) {
    return """
        <Document xmlns="urn:iso:std:iso:20022:tech:xsd:camt.053.001.08"><BkToCstmrStmt><Stmt>
          <TxsSummry><TtlNtries><NbOfNtries>1</NbOfNtries><Sum>30</Sum></TtlNtries></TxsSummry>
          <Ntry><Amt Ccy="EUR">30.000</Amt><CdtDbtInd>%s</CdtDbtInd><Sts> <Cd>%s</Cd> </Sts>
            <BookgDt><DtTm>2027-01-05T10:00:00+01:00</DtTm></BookgDt>
            <BkTxCd><Domn><Cd>PMNT</Cd><Fmly><Cd>%s</Cd><SubFmlyCd>%s</SubFmlyCd></Fmly></Domn></BkTxCd>
            <NtryDtls>%s</NtryDtls></Ntry>
        </Stmt></BkToCstmrStmt></Document>
        """
        .formatted(side, status, family, kind, details);
  }
}
