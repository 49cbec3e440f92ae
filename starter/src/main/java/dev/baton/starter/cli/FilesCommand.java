package dev.baton.starter.cli;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.baton.bankfiles.payee.BankAccount;
import dev.baton.ledger.money.Books;
import dev.baton.ledger.money.Fact;
import dev.baton.ledger.money.FileIndex;
import dev.baton.workflows.Refusal;
import dev.baton.workflows.decision.Decision.Action;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "files",
    description = "Look at payment files, settle those in doubt, and mend a restored ledger.",
    subcommands = {
      FilesCommand.ListFiles.class,
      FilesCommand.Show.class,
      FilesCommand.Resolve.class,
      FilesCommand.VoidFile.class,
      FilesCommand.Import.class
    })
final class FilesCommand {
  private static final String FILE = "Its id, such as us_bank-42.";

  @Command(
      name = "list",
      description = "List the latest files, and all that are unsent or unknown.")
  static final class ListFiles extends Connected {
    @Parameters(arity = "0..1", paramLabel = "PARTNER", description = "Default: every partner.")
    @Nullable String partner;

    @Option(
        names = "--last",
        paramLabel = "N",
        defaultValue = "20",
        description = "How many of the latest. Default: 20.")
    int last;

    @Override
    public Integer call() {
      Books books = connections.ledger().books();
      if (partner != null) {
        books.require(partner);
      }
      List<FileView> files =
          books.fileIndex().latest(partner, notNegative("--last", last)).stream()
              .map(FileView::new)
              .toList();
      print(
          JsonNodeFactory.instance.arrayNode().addAll(files.stream().map(FileView::json).toList()),
          files.isEmpty()
              ? "No files."
              : files.stream().map(FileView::line).collect(joining("\n")));
      return 0;
    }
  }

  @Command(
      name = "show",
      description = "Show a file, its history and its payouts, with masked accounts.")
  @SuppressWarnings("NullAway.Init") // picocli fills the fields.
  static final class Show extends Connected {
    @Parameters(paramLabel = "FILE", description = FILE)
    String file;

    @Option(
        names = "--limit",
        paramLabel = "N",
        defaultValue = "20",
        description = "How many payouts to list. Default: 20.")
    int limit;

    @Override
    public Integer call() {
      FileIndex index = connections.ledger().books().fileIndex();
      FileView view = new FileView(index.get(file));
      List<Fact> history = index.history(view.file());
      var lines = index.lines(view.file(), notNegative("--limit", limit), BankAccount::mask);
      print(view.json(history, lines), view.text(history, lines));
      return 0;
    }
  }

  /** A decision about one file. */
  @SuppressWarnings("NullAway.Init") // picocli fills the fields.
  abstract static class OfFile extends Deciding {
    @Parameters(paramLabel = "FILE", description = FILE)
    String file;

    @Option(
        names = "--reason",
        required = true,
        description = "Why. It is recorded with your name.")
    String reason;

    @Option(names = "--detach", description = "Do not follow the run that had halted on it.")
    boolean detach;
  }

  @Command(
      name = "resolve",
      description = "Say whether the bank got an unknown file, and start the run again.")
  @SuppressWarnings("NullAway.Init") // picocli fills the field.
  static final class Resolve extends OfFile {
    @ArgGroup(multiplicity = "1")
    Word word;

    static final class Word {
      @Option(names = "--delivered", description = "The bank says that it has the file.")
      boolean delivered;

      @Option(
          names = "--not-delivered",
          description = "The bank says that it has not. An empty folder proves nothing.")
      boolean notDelivered;
    }

    @Override
    public Integer call() throws InterruptedException {
      if (word.delivered == word.notDelivered) {
        throw new Refusal("Give --delivered or --not-delivered, with no value.");
      }
      return decide(
          word.delivered ? Action.FILE_DELIVERED : Action.FILE_NOT_DELIVERED, file, reason, detach);
    }
  }

  @Command(
      name = "void",
      description = "Give up a file that the bank does not have. The next compile pays its money.")
  static final class VoidFile extends OfFile {
    @Override
    public Integer call() throws InterruptedException {
      return decide(Action.VOID_FILE, file, reason, detach);
    }
  }

  @Command(name = "import", description = "Bring a restored ledger up to date from the bucket.")
  @SuppressWarnings("NullAway.Init") // picocli fills the field.
  static final class Import extends Deciding {
    @Parameters(paramLabel = "PARTNER", description = "Its name in the worker's settings.")
    String partner;

    @Override
    public Integer call() throws InterruptedException {
      return decide(Action.IMPORT, partner, "The ledger was restored.", false);
    }
  }

  private static int notNegative(String option, int value) {
    if (value < 0) {
      throw new Refusal(option + " must be 0 or more.");
    }
    return value;
  }
}
