package dev.baton.starter.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.baton.ledger.Ledger;
import dev.baton.ledger.Signature;
import dev.baton.ledger.alert.Alert;
import dev.baton.ledger.alert.Event;
import dev.baton.ledger.money.Amounts;
import dev.baton.ledger.money.ReplyFiles;
import dev.baton.workflows.Refusal;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "replies",
    description = "Deal with a bank's replies that could not be read or matched.",
    subcommands = {
      ListRepliesCommand.class,
      RepliesCommand.Reread.class,
      RepliesCommand.Dismiss.class
    })
final class RepliesCommand {
  private static final String FILE = "The reply file's id, as baton replies list shows it.";

  @Command(
      name = "reread",
      description = "Have the next receive job read a file that was set aside.")
  @SuppressWarnings("NullAway.Init") // picocli fills the fields.
  static final class Reread extends Connected {
    @Parameters(paramLabel = "FILE", description = FILE)
    String id;

    @Option(
        names = "--despite-faults",
        paramLabel = "REASON",
        description = "Apply it even if a total is wrong or a trailer is missing, and say why.")
    @Nullable String despiteFaults;

    @Mixin Signer signer;

    @Override
    public Integer call() {
      Signature signature =
          signer.sign(Objects.requireNonNullElse(despiteFaults, "Its cause is mended."));
      Ledger ledger = connections.ledger();
      ReplyFiles files = ledger.books().inbox().files();
      var wanted =
          despiteFaults == null
              ? ReplyFiles.State.TO_READ
              : ReplyFiles.State.TO_READ_DESPITE_FAULTS;
      String message =
          ledger
              .books()
              .locked(
                  find(files, id).partner(),
                  () -> {
                    ReplyFiles.ReplyFile file = find(files, id);
                    if (file.state() == ReplyFiles.State.APPLIED) {
                      throw new Refusal(id + " has been applied, and a reply counts once.");
                    }
                    files.put(file.partner(), file.received(), wanted, file.why());
                    ledger.steering().record("reread", id, signature);
                    return "The next receive job of %s reads %s again."
                        .formatted(file.partner(), id);
                  });
      return done(this, message);
    }
  }

  @Command(
      name = "dismiss",
      description = "End the alerts of a reply file, and give up what was not applied of it.")
  @SuppressWarnings("NullAway.Init") // picocli fills the fields.
  static final class Dismiss extends Connected {
    @Parameters(paramLabel = "FILE|PARTNER", description = FILE + " With --foreign, a partner.")
    String id;

    @Option(
        names = "--foreign",
        description = "All of the partner's replies that name nothing of Baton's.")
    boolean foreign;

    @Option(
        names = "--reason",
        required = true,
        description = "Why. It is recorded with your name.")
    String reason;

    @Mixin Signer signer;

    @Override
    public Integer call() {
      Signature signature = signer.sign(reason);
      Ledger ledger = connections.ledger();
      ReplyFiles files = ledger.books().inbox().files();
      String partner = foreign ? id : find(files, id).partner();
      ledger.books().require(partner);
      String message =
          ledger
              .books()
              .locked(
                  partner,
                  () -> {
                    ledger.steering().record("dismiss", id, signature);
                    for (Event event :
                        foreign ? new Event[] {Event.REPLIES_FOREIGN} : Event.values()) {
                      ledger.outbox().resolve(Alert.key(event, partner + " " + id));
                    }
                    if (foreign) {
                      return "Dismissed "
                          + Amounts.count(files.dismissForeign(partner), "item")
                          + ".";
                    }
                    files.dismiss(id);
                    return "Dismissed " + id + ".";
                  });
      return done(this, message);
    }
  }

  private static ReplyFiles.ReplyFile find(ReplyFiles files, String id) {
    return files
        .find(id)
        .orElseThrow(
            () -> new Refusal("There is no reply file \"" + id + "\". See baton replies list."));
  }

  private static int done(Connected command, String message) {
    command.print(
        JsonNodeFactory.instance.objectNode().put("state", "done").put("message", message),
        message);
    return 0;
  }
}
