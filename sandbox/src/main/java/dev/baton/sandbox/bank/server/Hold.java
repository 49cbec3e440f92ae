package dev.baton.sandbox.bank.server;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;

/** A step that waits. Once released it is carried out, even if its client has gone. */
public final class Hold implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final CountDownLatch reached = new CountDownLatch(1);
  private final CountDownLatch released = new CountDownLatch(1);
  private final CountDownLatch done = new CountDownLatch(1);

  Hold() {}

  /** Returns once the step is waiting. */
  public void awaitHeld() {
    await(reached, "No client reached the step");
  }

  /** Releases the step, and returns once it has been carried out. */
  @Override
  public void close() {
    released.countDown();
    if (reached.getCount() == 0) {
      await(done, "The step did not end");
    }
  }

  void enter() {
    reached.countDown();
    Uninterruptibles.awaitUninterruptibly(released);
    // The end of a session interrupts its thread, which would fail the step's file operations.
    Thread.interrupted();
  }

  void leave() {
    done.countDown();
  }

  private static void await(CountDownLatch latch, String otherwise) {
    if (!Uninterruptibles.awaitUninterruptibly(latch, PATIENCE)) {
      throw new IllegalStateException(otherwise + " within two minutes.");
    }
  }
}
