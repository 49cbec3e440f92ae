package dev.baton.definitions.slot;

import java.util.List;

/** Wall-clock times: those at which every field matches. Sunday is 0. */
public record DayRule(
    List<Integer> minutes,
    List<Integer> hours,
    List<Integer> days,
    List<Integer> months,
    List<Integer> weekdays) {}
