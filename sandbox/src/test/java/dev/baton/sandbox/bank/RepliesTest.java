package dev.baton.sandbox.bank;

import static org.assertj.core.api.Assertions.assertThat;

import dev.baton.bankfiles.BankFiles;
import dev.baton.bankfiles.payment.Money;
import dev.baton.bankfiles.reply.Meaning;
import dev.baton.bankfiles.reply.Reply;
import dev.baton.bankfiles.reply.Summary;
import dev.baton.bankfiles.reply.UnreadableFile;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The bank's replies, as Baton's readers understand them. */
class RepliesTest {
  private static final Map<Answer, Meaning> MEANINGS =
      Map.of(
          Answer.ACKNOWLEDGE,
          Meaning.RECEIVED,
          Answer.ACCEPT,
          Meaning.ACCEPTED,
          Answer.REFUSE_FILE,
          Meaning.REFUSED,
          Answer.DUPLICATE_FILE,
          Meaning.DUPLICATE,
          Answer.REFUSE,
          Meaning.REFUSED,
          Answer.DUPLICATE,
          Meaning.DUPLICATE,
          Answer.PAY,
          Meaning.PAID,
          Answer.RETURN,
          Meaning.RETURNED,
          Answer.CHANGE,
          Meaning.CHANGED);

  @ParameterizedTest
  @CsvSource({
    "nacha,PAY",
    "cpa005,DUPLICATE PAY CHANGE",
    "aba,DUPLICATE PAY CHANGE",
    "cnab240,ACKNOWLEDGE CHANGE",
    "pain.001.001.03,CHANGE",
    "pain.001.001.09,CHANGE"
  })
  void eachAnswerHasItsMeaningAndNamesItsPayouts(String format, String lacking) throws IOException {
    Partner partner = new Partner(format);
    List<Entry> entries = new ArrayList<>();
    ReceivedFile file = partner.receive(partner.write(partner.payouts(9, 1)), entries);
    List<Entry> some = entries.subList(1, 8);
    List<String> unsaid = new ArrayList<>();

    for (Answer answer : Answer.values()) {
      Optional<byte[]> bytes = Rail.of(format).reply(answer, file, some, Partner.DUE);
      if (bytes.isEmpty()) {
        unsaid.add(answer.name());
        continue;
      }
      List<Reply> replies = new ArrayList<>();
      Summary summary = BankFiles.read(new ByteArrayInputStream(bytes.get()), replies::add);

      assertThat(summary.faults()).as("%s", answer).isEmpty();
      assertThat(summary.paymentFile()).isFalse();
      assertThat(replies).allMatch(reply -> Partner.DUE.equals(reply.date()));
      assertThat(replies.get(0).meaning()).as("%s", answer).isEqualTo(MEANINGS.get(answer));
      if (replies.get(0).scope() == Reply.Scope.FILE) {
        assertThat(replies).extracting(Reply::fileId).containsExactly(file.id());
        continue;
      }
      for (int n = 0; n < some.size(); n++) {
        Entry entry = some.get(n);
        Reply reply = replies.get(n);
        assertThat(reply.meaning()).isEqualTo(MEANINGS.get(answer));
        assertThat(reply.reference()).isEqualTo(entry.reference());
        assertThat(reply.trace()).isEqualTo(summary.kind().equals("nacha") ? entry.trace() : "");
        assertThat(reply.amount())
            .isEqualTo(
                Money.of(file.currency(), answer == Answer.CHANGE ? 0 : entry.amountMinor()));
        assertThat(reply.correction())
            .isEqualTo(answer == Answer.CHANGE ? entry.account() + "9" : "");
        assertThat(reply.toString()).doesNotContain(entry.account());
      }
      assertThat(replies.subList(some.size(), replies.size()))
          .allMatch(rest -> rest.meaning() == Meaning.ACCEPTED);
    }

    assertThat(String.join(" ", unsaid)).isEqualTo(lacking);
  }

  @ParameterizedTest
  @ValueSource(strings = {"nacha", "cpa005", "aba", "cnab240"})
  void lineEndsPaddingAndAccentsChangeNothing(String format) throws IOException {
    String file = returns(format);
    String accented = file.replaceFirst("(?i)Zoe", "Zoë");
    List<byte[]> variants =
        Stream.concat(
                Stream.of(
                        file.replace("\r\n", ""),
                        file.replace("\r\n", "\n"),
                        file.replace("\r\n", "\r"),
                        file.replaceAll(" +\r\n", "\r\n"),
                        file.replace("\r\n", "   \r\n\r\n"),
                        "\ufeff\r\n" + file + "\u001a\0\0",
                        file.strip(),
                        file.replaceAll("(P1\\d{13}) ", "$1\u00a0"),
                        accented)
                    .map(text -> text.getBytes(StandardCharsets.UTF_8)),
                Stream.of(accented.getBytes(StandardCharsets.ISO_8859_1)))
            .toList();

    List<Object> expected = read(file.getBytes(StandardCharsets.UTF_8));
    for (byte[] variant : variants) {
      assertThat(read(variant)).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"nacha", "cpa005", "aba", "cnab240", "pain.001.001.09"})
  void aFileCutAnywhereIsRefusedOrIncompleteOrLosesNothing(String format) throws IOException {
    byte[] file = returns(format).getBytes(StandardCharsets.UTF_8);
    List<Object> whole = read(file);

    for (int length = 0; length < file.length; length++) {
      try {
        List<Object> cut = read(Arrays.copyOf(file, length));
        Summary summary = (Summary) cut.get(cut.size() - 1);
        assertThat(!summary.faults().isEmpty() || cut.equals(whole))
            .as("cut at %d", length)
            .isTrue();
      } catch (UnreadableFile refused) {
        assertThat(refused).hasMessageNotContaining("70000");
      }
    }
  }

  private static String returns(String format) throws IOException {
    Partner partner = new Partner(format);
    List<Entry> entries = new ArrayList<>();
    ReceivedFile file = partner.receive(partner.write(partner.payouts(3, 1)), entries);
    return new String(
        Rail.of(format).reply(Answer.RETURN, file, entries, Partner.DUE).orElseThrow(),
        StandardCharsets.UTF_8);
  }

  /** The replies, and then the summary. */
  private static List<Object> read(byte[] file) throws IOException {
    List<Object> all = new ArrayList<>();
    all.add(BankFiles.read(new ByteArrayInputStream(file), all::add));
    return all;
  }
}
