package dev.baton.sandbox.bigquery;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** An injected fault. It strikes every matching job until it is closed. */
public final class Fault implements AutoCloseable {
  /** Where in a job's life a fault strikes. */
  enum Stage {
    REQUEST,
    ANSWER,
    RUN
  }

  /** What it does there. */
  interface Effect {
    void strike(CountDownLatch closed) throws InterruptedException;
  }

  private final Stage stage;
  private final Predicate<ReceivedJob> which;
  private final Effect effect;
  private final AtomicInteger left = new AtomicInteger(Integer.MAX_VALUE);
  private final Semaphore strikes = new Semaphore(0);
  private final CountDownLatch closed = new CountDownLatch(1);

  Fault(Stage stage, Predicate<ReceivedJob> which, Effect effect) {
    this.stage = stage;
    this.which = which;
    this.effect = effect;
  }

  /** Strikes only this many more times. */
  public Fault times(int times) {
    left.set(times);
    return this;
  }

  /** Waits until the fault has struck once. */
  public void awaitStrike() throws InterruptedException {
    awaitStrikes(1);
  }

  public void awaitStrikes(int count) throws InterruptedException {
    if (!strikes.tryAcquire(count, 1, TimeUnit.MINUTES)) {
      throw new IllegalStateException("Too few jobs have met this fault in a minute.");
    }
    strikes.release(count);
  }

  /** Ends the fault, and lets go of what it holds. */
  @Override
  public void close() {
    closed.countDown();
  }

  void meet(Stage at, ReceivedJob job) throws InterruptedException {
    if (at == stage && closed.getCount() > 0 && which.test(job) && left.getAndDecrement() > 0) {
      strikes.release();
      effect.strike(closed);
    }
  }
}
