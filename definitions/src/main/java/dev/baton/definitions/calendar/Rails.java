package dev.baton.definitions.calendar;

import static java.time.DayOfWeek.MONDAY;
import static java.time.DayOfWeek.THURSDAY;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/**
 * The built-in calendars: the days on which a payment system settles. They are not a country's
 * public holidays, nor an exchange's, which is what holiday libraries hold.
 */
public final class Rails {
  /** Brazil's 20 November, the newest of these holidays, is national from 2024. */
  private static final int FIRST_YEAR = 2024;

  private static final int LAST_YEAR = 2035;

  private static final Map<String, UnaryOperator<Holidays>> RULES =
      Map.of(
          "fed", Rails::fed,
          "payments-canada", Rails::canada,
          "target2", Rails::target2,
          "becs", Rails::becs,
          "brazil", Rails::brazil);

  private Rails() {}

  public static List<String> names() {
    return RULES.keySet().stream().sorted().toList();
  }

  public static Optional<BusinessCalendar> named(String name) {
    return Optional.ofNullable(RULES.get(name)).map(rules -> calendar(name, rules));
  }

  private static BusinessCalendar calendar(String name, UnaryOperator<Holidays> rules) {
    Map<LocalDate, String> holidays = new TreeMap<>();
    for (int year = FIRST_YEAR; year <= LAST_YEAR; year++) {
      holidays.putAll(rules.apply(new Holidays(year)).days());
    }
    return new BusinessCalendar(
        name, FIRST_YEAR, LAST_YEAR, BusinessCalendar.WEEKEND, holidays, Set.of());
  }

  private static Holidays fed(Holidays year) {
    return year.movedFromSunday(1, 1, "New Year's Day")
        .first(MONDAY, 1, 15, "Martin Luther King Jr. Day")
        .first(MONDAY, 2, 15, "Washington's Birthday")
        .first(MONDAY, 5, 25, "Memorial Day")
        .movedFromSunday(6, 19, "Juneteenth")
        .movedFromSunday(7, 4, "Independence Day")
        .first(MONDAY, 9, 1, "Labor Day")
        .first(MONDAY, 10, 8, "Columbus Day")
        .movedFromSunday(11, 11, "Veterans Day")
        .first(THURSDAY, 11, 22, "Thanksgiving Day")
        .movedFromSunday(12, 25, "Christmas Day");
  }

  private static Holidays canada(Holidays year) {
    return year.moved(1, 1, "New Year's Day")
        .fromEaster(-2, "Good Friday")
        .first(MONDAY, 5, 18, "Victoria Day")
        .moved(7, 1, "Canada Day")
        .first(MONDAY, 8, 1, "Civic Holiday")
        .first(MONDAY, 9, 1, "Labour Day")
        .moved(9, 30, "National Day for Truth and Reconciliation")
        .first(MONDAY, 10, 8, "Thanksgiving Day")
        .moved(11, 11, "Remembrance Day")
        .moved(12, 25, "Christmas Day")
        .moved(12, 26, "Boxing Day");
  }

  private static Holidays target2(Holidays year) {
    return year.on(1, 1, "New Year's Day")
        .fromEaster(-2, "Good Friday")
        .fromEaster(1, "Easter Monday")
        .on(5, 1, "Labour Day")
        .on(12, 25, "Christmas Day")
        .on(12, 26, "26 December");
  }

  private static Holidays becs(Holidays year) {
    return year.moved(1, 1, "New Year's Day")
        .moved(1, 26, "Australia Day")
        .fromEaster(-2, "Good Friday")
        .fromEaster(1, "Easter Monday")
        .on(4, 25, "Anzac Day")
        .moved(12, 25, "Christmas Day")
        .moved(12, 26, "Boxing Day");
  }

  private static Holidays brazil(Holidays year) {
    return year.on(1, 1, "New Year's Day")
        .fromEaster(-48, "Carnival Monday")
        .fromEaster(-47, "Carnival Tuesday")
        .fromEaster(-2, "Good Friday")
        .on(4, 21, "Tiradentes")
        .on(5, 1, "Labour Day")
        .fromEaster(60, "Corpus Christi")
        .on(9, 7, "Independence Day")
        .on(10, 12, "Our Lady of Aparecida")
        .on(11, 2, "All Souls' Day")
        .on(11, 15, "Republic Day")
        .on(11, 20, "Black Consciousness Day")
        .on(12, 25, "Christmas Day");
  }
}
