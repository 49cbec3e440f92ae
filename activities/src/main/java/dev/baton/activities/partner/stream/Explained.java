package dev.baton.activities.partner.stream;

import dev.baton.activities.job.JobFailure;
import java.io.IOException;
import java.io.InputStream;
import java.util.function.Function;

/** A stream that throws its owner's explanation in place of a library's exception. */
public final class Explained extends InputStream {
  private final InputStream in;
  private final Function<Exception, RuntimeException> explanation;

  public Explained(InputStream in, Function<Exception, RuntimeException> explanation) {
    this.in = in;
    this.explanation = explanation;
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] bytes, int from, int length) {
    try {
      return in.read(bytes, from, length);
    } catch (IOException | RuntimeException e) {
      throw explain(e);
    }
  }

  @Override
  public void close() {
    try {
      in.close();
    } catch (IOException | RuntimeException e) {
      throw explain(e);
    }
  }

  private RuntimeException explain(Exception e) {
    return e instanceof JobFailure explained ? explained : explanation.apply(e);
  }
}
