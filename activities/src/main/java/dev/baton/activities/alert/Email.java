package dev.baton.activities.alert;

import dev.baton.ledger.alert.Letter;
import jakarta.mail.Address;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Properties;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Plain text over SMTP. The messages of an incident form one thread. */
final class Email implements Channel {
  private static final Logger LOG = LoggerFactory.getLogger(Email.class);

  private final AlertSettings.Mail server;
  private final InternetAddress from;
  private final List<InternetAddress> to;
  private final Session session;

  Email(AlertSettings.Mail server, InternetAddress from, List<InternetAddress> to) {
    this.server = server;
    this.from = from;
    this.to = to;
    Properties smtp = new Properties();
    smtp.put("mail.smtp.host", server.host());
    smtp.put("mail.smtp.port", server.portOrUsual());
    smtp.put("mail.smtp.ssl.enable", server.tls() == AlertSettings.Tls.IMPLICIT);
    smtp.put("mail.smtp.starttls.required", server.tls() == AlertSettings.Tls.STARTTLS);
    smtp.put("mail.smtp.ssl.checkserveridentity", true);
    // One mistyped address must not keep a page from the others.
    smtp.put("mail.smtp.sendpartial", true);
    // The message has been accepted by then, and a failure would have it sent twice.
    smtp.put("mail.smtp.quitwait", false);
    for (String limit : List.of("connectiontimeout", "timeout", "writetimeout")) {
      smtp.put("mail.smtp." + limit, (int) PATIENCE.toMillis());
    }
    session = Session.getInstance(smtp);
  }

  @Override
  public void send(Message message) throws NotTaken {
    try {
      Transport.send(compose(message), server.user(), server.password());
    } catch (SendFailedException e) {
      judge(e);
    } catch (MessagingException e) {
      // With no cause, the server was reached and the two did not agree, as on encryption.
      throw e.getCause() == null
          ? NotTaken.forNow("the mail server does not accept its tls, user or password")
          : NotTaken.unreached(e);
    }
  }

  private void judge(SendFailedException e) throws NotTaken {
    Address[] sent = e.getValidSentAddresses();
    if (sent != null && sent.length > 0) {
      List<Address> reached = Arrays.asList(sent);
      LOG.error(
          "The mail server refused an alert for {}. The other addresses have it.",
          to.stream().filter(address -> !reached.contains(address)).toList());
    } else if (e instanceof SMTPSendFailedException smtp) {
      String why = "the mail server answered " + smtp.getReturnCode();
      // A lone dot ends the text, so only its refusal is about this message.
      boolean forGood = smtp.getReturnCode() >= 500 && ".".equals(smtp.getCommand());
      throw forGood ? NotTaken.forGood(why) : NotTaken.forNow(why);
    } else {
      throw NotTaken.forNow("the mail server took none of the addresses");
    }
  }

  private MimeMessage compose(Message message) throws MessagingException {
    Letter letter = message.letter();
    String thread = "<" + letter.incident() + "@baton>";
    String id = letter.followUp() ? "<" + letter.id() + "@baton>" : thread;
    MimeMessage mail =
        new MimeMessage(session) {
          /** The same when sent again, so that a mailbox can drop the repeat. */
          @Override
          protected void updateMessageID() throws MessagingException {
            setHeader("Message-ID", id);
          }
        };
    if (letter.followUp()) {
      mail.setHeader("In-Reply-To", thread);
      mail.setHeader("References", thread);
    }
    mail.setHeader("Auto-Submitted", "auto-generated");
    mail.setFrom(from);
    mail.setRecipients(MimeMessage.RecipientType.TO, to.toArray(Address[]::new));
    mail.setSentDate(Date.from(message.now()));
    mail.setSubject("[Baton] " + message.title(), "UTF-8");
    mail.setText(message.body(), "UTF-8");
    return mail;
  }
}
