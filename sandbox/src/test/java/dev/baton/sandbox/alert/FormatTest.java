package dev.baton.sandbox.alert;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.sandbox.Loopback;
import jakarta.mail.internet.MimeMessage;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What each kind of channel is sent. */
class FormatTest extends DeliveryCase {
  private static final String UI = "temporal-ui=https://temporal.example/";
  private static final String LINK =
      "https://temporal.example/namespaces/batch/workflows/p%2F2027-01-04T01%3A00";
  private static final List<String> OF_A_PAGE =
      List.of(
          "export halted",
          "It broke.",
          "3h30m left to the cutoff",
          "To recover: baton run p",
          LINK);

  private final int port = Loopback.freePort();
  private final GreenMail smtp = new GreenMail(smtpOn(port));
  private final String mail =
      "m.email.host=127.0.0.1 m.email.from=baton@example.com m.email.to=oncall@example.com m.email.port="
          + port;

  @AfterEach
  void stopMail() {
    smtp.stop();
  }

  @Test
  void aPageSaysWhatWhyHowLongAndWhatToDoAsOfItsDelivery() {
    worker(SLACK, PAGER, HOOK, UI);
    outbox.raise(page());
    tick(1, Duration.ofMinutes(30));

    for (String path : List.of("/slack", "/pager", "/hook")) {
      assertThat(service.calls(path).get(0).body()).contains(OF_A_PAGE);
    }
    JsonNode event = json(service.calls("/pager").get(0).body());
    assertThat(event.at("/routing_key").asText()).isEqualTo(KEY);
    assertThat(event.at("/payload/source").asText()).isEqualTo("p");
    assertThat(event.at("/payload/summary").asText()).contains(OF_A_PAGE.subList(0, 3));
    assertThat(event.at("/links/0/href").asText()).isEqualTo(LINK);
  }

  @Test
  void usersTextMentionsNoOneInSlackAndFitsEachLimit() {
    worker(SLACK, PAGER);
    String text = "<!channel> <https://example.com|here> @here *a*";
    outbox.raise(Alert.of(Event.HALTED, "<!here>", text + "&".repeat(900) + "😀".repeat(5_000)));
    tick();

    JsonNode slack = json(service.calls("/slack").get(0).body());
    assertThat(slack.toString()).doesNotContain("<", ">").contains("&lt;!channel&gt;");
    assertThat(slack.at("/blocks"))
        .hasSize(2)
        .allSatisfy(
            block -> {
              assertThat(block.at("/text/type").asText()).isEqualTo("plain_text");
              assertThat(block.at("/text/text").asText()).hasSizeBetween(1, 3_000);
            });
    assertThat(sent("/slack", "/blocks/1/text/text").get(0)).endsWith("&amp;…");
    assertThat(sent("/pager", "/payload/summary").get(0))
        .contains(text)
        .hasSizeLessThanOrEqualTo(1_024)
        .endsWith("😀…");
  }

  @Test
  void aWebhookGetsItsHeadersAndHearsOfTheRecovery() {
    worker(HOOK, "hook.headers.X-Token=abc");
    outbox.raise(page());
    tick();
    outbox.resolve(RUN);
    tick();

    assertThat(service.calls()).map(call -> call.header("X-Token")).containsOnly("abc");
    assertThat(sent("/hook", "/status")).containsExactly("raised", "recovered");
    assertThat(sent("/hook", "/id")).doesNotHaveDuplicates();
    assertThat(sent("/hook", "/episode").get(0)).isEqualTo(sent("/hook", "/episode").get(1));
  }

  @Test
  void mailWaitsForItsServerAndARecoveryJoinsThePagesThread() throws Exception {
    worker(mail, UI, "m.email.tls=none m.email.user=baton m.email.password=pw");
    outbox.raise(page());
    tick();
    smtp.start();
    smtp.setUser("baton@example.com", "baton", "pw");
    tick(1, Duration.ofMinutes(30));
    outbox.resolve(RUN);
    tick(2, Duration.ofMinutes(1));

    MimeMessage[] mails = smtp.getReceivedMessages();
    assertThat(mails).hasSize(2);
    assertThat(mails[0].getSubject() + mails[0].getContent()).contains(OF_A_PAGE);
    assertThat(mails[1].getSubject()).isEqualTo("[Baton] Recovered: " + RUN + ": export halted");
    assertThat(mails[1].getHeader("In-Reply-To")).containsExactly(mails[0].getMessageID());
  }

  @Test
  void usersTextAddsNoMailHeader() throws Exception {
    smtp.start();
    worker(mail, "m.email.tls=none");
    outbox.raise(
        Alert.of(Event.BROKEN_DEFINITION, "支払\r\nBcc: other@example.com", "<b>一</b>\r\n.\r\nend"));
    tick();

    assertThat(smtp.getReceivedMessages()).hasSize(1);
    MimeMessage got = smtp.getReceivedMessages()[0];
    assertThat(got.getHeader("Bcc")).isNull();
    assertThat(got.getSubject()).startsWith("[Baton] 支払 Bcc: other@example.com");
    assertThat(got.getContentType()).startsWith("text/plain");
    assertThat(got.getContent().toString()).contains("<b>一</b>\r\n.\r\nend");
  }

  @Test
  void mailIsNotSentInTheClearUnlessThatIsAskedFor() {
    smtp.start();
    worker(mail);
    outbox.raise(page());
    tick();

    assertThat(smtp.getReceivedMessages()).isEmpty();
    assertThat(logged()).anyMatch(line -> line.contains("m takes nothing") && line.contains("tls"));
  }

  private Alert page() {
    return halt("export")
        .withCutoff(clock.instant().plus(Duration.ofHours(4)))
        .withCommand("baton run p");
  }

  private static ServerSetup smtpOn(int port) {
    ServerSetup setup = new ServerSetup(port, "127.0.0.1", ServerSetup.PROTOCOL_SMTP);
    setup.setServerStartupTimeout(30_000);
    return setup;
  }
}
