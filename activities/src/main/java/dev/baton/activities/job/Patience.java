package dev.baton.activities.job;

import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.dao.DataAccessResourceFailureException;
import org.springframework.dao.TransientDataAccessException;
import org.springframework.transaction.TransactionException;

/** Waits out a restart of the ledger, so that it costs a job neither a retry nor finished work. */
public final class Patience {
  private static final Logger LOG = LoggerFactory.getLogger(Patience.class);

  private Patience() {}

  public static boolean isOutage(Throwable failure) {
    return failure instanceof DataAccessResourceFailureException
        || failure instanceof TransientDataAccessException
        || failure instanceof TransactionException;
  }

  /** Repeats the call until the ledger answers or the attempt's thread is interrupted. */
  public static <T> T with(Supplier<T> call) throws InterruptedException {
    for (long wait = 100; ; wait = Math.min(2 * wait, 5_000)) {
      try {
        return call.get();
      } catch (RuntimeException e) {
        if (!isOutage(e)) {
          throw e;
        }
        LOG.warn("The ledger does not answer. Trying again: {}", e.toString());
        Thread.sleep(wait);
      }
    }
  }
}
