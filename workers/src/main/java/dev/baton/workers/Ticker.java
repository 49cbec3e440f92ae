package dev.baton.workers;

import dev.baton.activities.tick.Periodic;
import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;

/** Ticks each {@link Periodic} bean on its own thread, so that one that hangs holds up no other. */
public final class Ticker implements SmartLifecycle {
  private static final Logger LOG = LoggerFactory.getLogger(Ticker.class);

  /** Time for a tick to end by itself: an alert cut off on its way would be sent twice. */
  private static final Duration LAST_TICK = Duration.ofSeconds(3);

  private final List<Periodic> beans;
  private final Clock clock;
  private final boolean automatic;
  private volatile CountDownLatch stopped = new CountDownLatch(0);
  private volatile List<Thread> threads = List.of();

  Ticker(List<Periodic> beans, Clock clock, boolean automatic) {
    this.beans = beans;
    this.clock = clock;
    this.automatic = automatic;
  }

  /**
   * Ticks each once on this thread, and lets failures through. The longest period goes first, so
   * that what a watcher raises is delivered in the same call.
   */
  public void tickAll() {
    beans.stream()
        .sorted(Comparator.comparing(Periodic::period).reversed())
        .forEach(bean -> bean.tick(clock.instant()));
  }

  @Override
  public void start() {
    CountDownLatch latch = new CountDownLatch(1);
    stopped = latch;
    threads =
        beans.stream()
            .map(bean -> new Thread(() -> repeat(bean, latch), "tick-" + bean.name()))
            .toList();
    threads.forEach(Thread::start);
  }

  @Override
  public void stop() {
    stopped.countDown();
    long deadline = System.nanoTime() + LAST_TICK.toNanos();
    try {
      for (Thread thread : threads) {
        TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    threads.forEach(Thread::interrupt);
  }

  @Override
  public boolean isRunning() {
    return stopped.getCount() > 0;
  }

  @Override
  public boolean isAutoStartup() {
    return automatic;
  }

  /** Starts before anything waits for Temporal, and stops after the last job has. */
  @Override
  public int getPhase() {
    return 0;
  }

  private void repeat(Periodic bean, CountDownLatch until) {
    boolean failing = false;
    try {
      do {
        try {
          bean.tick(clock.instant());
          if (failing) {
            LOG.info("{} works again.", bean.name());
          }
          failing = false;
        } catch (RuntimeException | Error e) {
          if (failing) {
            LOG.warn("{} still fails: {}", bean.name(), e.toString());
          } else {
            LOG.error("{} failed, and will be tried again.", bean.name(), e);
          }
          failing = true;
        }
      } while (!until.await(bean.period().toNanos(), TimeUnit.NANOSECONDS));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
