package dev.baton.sandbox.bank;

import java.time.LocalDate;
import java.util.List;

/**
 * A payment file that passed the bank's checks.
 *
 * @param id what the bank compares to spot a second copy
 * @param count of credits
 * @param header the records that replies take the originator's details from
 */
public record ReceivedFile(
    String id,
    LocalDate valueDate,
    String currency,
    long count,
    long totalMinor,
    List<String> header) {}
