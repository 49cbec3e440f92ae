package dev.baton.sandbox.bank;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What a bank had done at one moment.
 *
 * @param bookings in order of arrival
 * @param files the names of all that it took, in order, with repeats
 * @param unreadable for each of those that it could not read, its name and why
 */
public record BankBooks(List<Booking> bookings, List<String> files, List<String> unreadable) {
  public List<Booking> in(Booking.State state) {
    return bookings.stream().filter(booking -> booking.state() == state).toList();
  }

  public List<Booking> of(String reference) {
    return bookings.stream().filter(it -> it.entry().reference().equals(reference)).toList();
  }

  /** The minor units that each account was paid and has kept. */
  public Map<String, Long> paidByAccount() {
    return in(Booking.State.PAID).stream()
        .map(Booking::entry)
        .collect(groupingBy(Entry::account, TreeMap::new, summingLong(Entry::amountMinor)));
  }

  public long paidTotal() {
    return Entry.total(in(Booking.State.PAID).stream().map(Booking::entry).toList());
  }

  /** The references that went out more than once, even if they later came back. */
  public List<String> paidTwice() {
    return bookings.stream()
        .filter(booking -> booking.state() != Booking.State.REFUSED)
        .collect(groupingBy(booking -> booking.entry().reference(), TreeMap::new, counting()))
        .entrySet()
        .stream()
        .filter(reference -> reference.getValue() > 1)
        .map(Map.Entry::getKey)
        .toList();
  }
}
