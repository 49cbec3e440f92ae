package dev.baton.starter.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.baton.ledger.Flags;
import dev.baton.workflows.Refusal;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "flag",
    description = "Set or list the flags that `when` reads.",
    subcommands = {FlagCommand.SetFlag.class, FlagCommand.ListFlags.class})
final class FlagCommand {
  @Command(
      name = "set",
      description = "Turn a flag on or off, for every job that starts from now on.")
  @SuppressWarnings("NullAway.Init") // picocli fills the fields.
  static final class SetFlag extends Connected {
    @Parameters(index = "0", paramLabel = "FLAG", description = "Its name.")
    String name;

    @Parameters(index = "1", paramLabel = "on|off", description = "Its value.")
    String value;

    @Mixin OptionalReason reason;

    @Override
    public Integer call() {
      boolean on =
          switch (value.toLowerCase(Locale.ROOT)) {
            case "on", "true" -> true;
            case "off", "false" -> false;
            default -> throw new Refusal("A flag is on or off, not \"" + value + "\".");
          };
      connections.ledger().flags().set(name, on, reason.sign());
      print(
          JsonNodeFactory.instance.objectNode().put("name", name).put("on", on),
          name + " is " + word(on) + ".");
      return 0;
    }
  }

  @Command(name = "list", description = "Show each flag, and who last set it.")
  static final class ListFlags extends Connected {
    @Override
    public Integer call() {
      List<Flags.Flag> flags = connections.ledger().flags().all();
      ArrayNode list = JsonNodeFactory.instance.arrayNode();
      for (Flags.Flag flag : flags) {
        list.addObject()
            .put("name", flag.name())
            .put("on", flag.on())
            .put("by", flag.signature().person())
            .put("reason", flag.signature().reason())
            .put("changedAt", flag.changedAt().toString());
      }
      int width = flags.stream().mapToInt(flag -> flag.name().length()).max().orElse(1);
      String lines =
          flags.stream()
              .map(
                  f ->
                      ("%-" + width + "s  %-3s  since %s %s")
                          .formatted(
                              f.name(),
                              word(f.on()),
                              f.changedAt().truncatedTo(ChronoUnit.SECONDS),
                              f.signature()))
              .collect(Collectors.joining("\n"));
      print(list, flags.isEmpty() ? "No flag has been set." : lines);
      return 0;
    }
  }

  private static String word(boolean on) {
    return on ? "on" : "off";
  }
}
