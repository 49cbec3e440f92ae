package dev.baton.starter.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.baton.workflows.Refusal;
import java.time.LocalDate;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "calendar", description = "Print a calendar's closed weekdays in a year.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class CalendarCommand extends Connected {
  @Parameters(
      index = "0",
      paramLabel = "NAME",
      description = "fed, payments-canada, target2, becs, brazil, or one in the pipelines' folder.")
  String name;

  @Parameters(index = "1", paramLabel = "YEAR", description = "Such as 2027.")
  int year;

  @Mixin Folder folder;

  @Override
  public Integer call() {
    if (year < 1000 || year > 9999) {
      throw new Refusal("YEAR has four digits, such as 2027.");
    }
    List<LocalDate> closed = folder.open().calendar(name).closedWeekdays(year);
    if (json) {
      ArrayNode dates = JsonNodeFactory.instance.arrayNode();
      closed.forEach(date -> dates.add(date.toString()));
      out().println(dates);
    } else {
      closed.forEach(out()::println);
    }
    return 0;
  }
}
