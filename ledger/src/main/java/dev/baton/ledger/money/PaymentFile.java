package dev.baton.ledger.money;

import java.time.Instant;
import java.time.LocalDate;

/**
 * What is fixed when a file is built. The columns of the table {@code files} say more.
 *
 * @param id such as {@code us_bank-42}, from its partner and number
 */
public record PaymentFile(
    String id,
    String partner,
    long number,
    String batch,
    String firstReference,
    String lastReference,
    int payouts,
    long total,
    long firstTrace,
    String bankId,
    String name,
    LocalDate valueDate,
    String sha256,
    String folder,
    Instant builtAt) {}
