package dev.baton.activities.job;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Throwables;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An exception without its messages. Those of parsers, drivers and clients quote the row, the URL
 * or the password at fault, while its types and stack frames are only code.
 */
public final class Withheld extends RuntimeException {
  /** Outside {@code dev.baton}, so that debugging Baton does not turn it on. */
  private static final Logger MESSAGES = LoggerFactory.getLogger("exception-messages");

  private final String type;

  private Withheld(Throwable original, @Nullable Withheld cause) {
    super(null, cause);
    type = original.getClass().getName();
    setStackTrace(original.getStackTrace());
  }

  /** Also logs the exception whole, for a worker that was told to. */
  public static Withheld of(Throwable thrown) {
    MESSAGES.debug("With its messages, which may quote data:", thrown);
    List<Throwable> chain = Throwables.getCausalChain(thrown);
    Withheld cause = null;
    for (int i = chain.size() - 1; i > 0; i--) {
      cause = new Withheld(chain.get(i), cause);
    }
    return new Withheld(thrown, cause);
  }

  /** The original's type and the first place outside the JDK that it came from. */
  @Override
  public String getMessage() {
    return type
        + Arrays.stream(getStackTrace())
            .filter(frame -> frame.getModuleName() == null)
            .findFirst()
            .map(frame -> " at " + frame)
            .orElse("");
  }

  /** For people who have only a job's cause to go by. */
  String explanation() {
    return Throwables.getCausalChain(this).stream()
            .map(Throwable::getMessage)
            .collect(joining(", caused by "))
        + ". Its message is withheld, since it may quote data. The worker's log has the stack"
        + " trace, and with logging.level.exception-messages=debug the message too.";
  }
}
