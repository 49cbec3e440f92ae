package dev.baton.sandbox.simulation;

import dev.baton.definitions.calendar.BusinessCalendar;
import dev.baton.sandbox.bank.Bank;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;

/** A partner with its bank and its payees. */
record Lane(Route route, Bank bank, BusinessCalendar calendar, Market market) {
  static final long MINIMUM = 500;

  /** Late enough for New York and early enough for Sydney to have the same date. */
  static Instant asOf(LocalDate day) {
    return day.atTime(9, 0).toInstant(ZoneOffset.UTC);
  }

  String name() {
    return route.name();
  }
}
