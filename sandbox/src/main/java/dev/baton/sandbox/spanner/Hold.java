package dev.baton.sandbox.spanner;

import io.grpc.Status;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** Keeps reads waiting, so that a test can act in the middle of an export. */
public final class Hold implements AutoCloseable {
  private final AtomicInteger passes;
  private final CountDownLatch reached = new CountDownLatch(1);
  private final CountDownLatch released = new CountDownLatch(1);

  Hold(int passes) {
    this.passes = new AtomicInteger(passes);
  }

  /** Returns once a read is waiting. */
  public void awaitHeld() throws InterruptedException {
    if (!reached.await(2, TimeUnit.MINUTES)) {
      throw new IllegalStateException("No read was held within two minutes.");
    }
  }

  /** Lets the waiting reads and all later ones go on. */
  @Override
  public void close() {
    released.countDown();
  }

  void pass() {
    if (passes.getAndDecrement() <= 0) {
      reached.countDown();
      try {
        released.await();
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw Status.CANCELLED.asRuntimeException();
      }
    }
  }
}
