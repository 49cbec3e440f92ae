package dev.baton.ledger.money;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * One reply, before it is matched. Text that it does not give is empty.
 *
 * @param trace the number in its trace; 0 if it has none, and -1 if it is not one of this partner's
 * @param mustMatch whether it is kept even if it names nothing of Baton's
 */
public record Heard(
    boolean aboutFile,
    String meaning,
    String code,
    String fileId,
    String reference,
    long trace,
    long amount,
    @Nullable String currency,
    @Nullable LocalDate day,
    boolean mustMatch) {}
