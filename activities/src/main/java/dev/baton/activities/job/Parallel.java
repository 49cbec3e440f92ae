package dev.baton.activities.job;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Makes many slow calls side by side. */
public final class Parallel {
  private static final int THREADS = 32;

  /** One call. */
  public interface Call<T, R> {
    R apply(T item) throws Exception;
  }

  /** One call with no value. */
  public interface Action<T> {
    void on(T item) throws Exception;
  }

  private Parallel() {}

  /** As {@link #map}. */
  public static <T> void each(Collection<T> items, Action<T> action) throws Exception {
    map(
        items,
        item -> {
          action.on(item);
          return item;
        });
  }

  /** Lets every call end, then throws the first failure. An interrupt is passed on to them all. */
  public static <T, R> List<R> map(Collection<T> items, Call<T, R> call) throws Exception {
    var names = new ThreadFactoryBuilder().setNameFormat("parallel-%d").setDaemon(true).build();
    var threads = Executors.newFixedThreadPool(THREADS, names);
    try {
      var results = new ArrayList<R>();
      var calls = items.stream().<Callable<R>>map(item -> () -> call.apply(item)).toList();
      for (var future : threads.invokeAll(calls)) {
        results.add(future.get());
      }
      return results;
    } catch (ExecutionException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      Throwables.throwIfInstanceOf(cause, Error.class);
      throw (Exception) cause;
    } finally {
      threads.shutdownNow();
      // An interrupted load needs a moment to cancel its job.
      threads.awaitTermination(10, TimeUnit.SECONDS);
    }
  }
}
