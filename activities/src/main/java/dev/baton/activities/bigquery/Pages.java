package dev.baton.activities.bigquery;

import com.google.cloud.bigquery.BigQuery;
import com.google.cloud.bigquery.BigQuery.TableDataListOption;
import com.google.cloud.bigquery.FieldValueList;
import com.google.cloud.bigquery.TableResult;
import com.google.common.base.Throwables;
import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Streams;
import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.baton.activities.job.JobFailure;
import java.util.Collections;
import java.util.Iterator;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's rows. The next page is fetched while this one is used, and no more are held. */
final class Pages extends AbstractIterator<FieldValueList> {
  private static final long ROWS_PER_PAGE = 20_000;

  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(
          new ThreadFactoryBuilder().setNameFormat("bigquery-pages").setDaemon(true).build());
  private final Built table;
  private Iterator<FieldValueList> rows = Collections.emptyIterator();
  private @Nullable Future<TableResult> next;
  private long given;

  private Pages(Built table) {
    this.table = table;
  }

  static Stream<FieldValueList> of(BigQuery client, Built table) {
    Pages pages = new Pages(table);
    if (table.rows() > 0) {
      pages.fetch(
          () -> client.listTableData(table.table(), TableDataListOption.pageSize(ROWS_PER_PAGE)));
    }
    return Streams.stream(pages).onClose(pages.thread::shutdownNow);
  }

  @Override
  protected @Nullable FieldValueList computeNext() {
    while (!rows.hasNext() && next != null) {
      TableResult page = await(next);
      next = null;
      if (page.hasNextPage()) {
        fetch(page::getNextPage);
      }
      rows = page.getValues().iterator();
    }
    if (rows.hasNext()) {
      given++;
      return rows.next();
    }
    if (given != table.rows()) {
      throw JobFailure.retry(
          "BigQuery gave %d of the %d rows of %s.".formatted(given, table.rows(), table.path()));
    }
    return endOfData();
  }

  private void fetch(Supplier<TableResult> page) {
    next = thread.submit(() -> Jobs.call("give the rows of " + table.path(), page));
  }

  private static TableResult await(Future<TableResult> page) {
    try {
      return page.get();
    } catch (ExecutionException e) {
      Throwable cause = e.getCause() == null ? e : e.getCause();
      Throwables.throwIfUnchecked(cause);
      throw new IllegalStateException(cause);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("The attempt was interrupted.");
    }
  }
}
