package dev.baton.ledger;

import dev.baton.workflows.RunId;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.ConnectionCallback;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.ConnectionHolder;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DataSourceUtils;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

/** Statements, transactions and the clock, for the ledger's parts alone. */
public final class Db {
  private final JdbcTemplate template;
  private final JdbcClient client;
  private final TransactionTemplate transactions;
  private final Clock clock;

  Db(DataSource dataSource, Clock clock) {
    this.template = new JdbcTemplate(dataSource);
    this.client = JdbcClient.create(template);
    this.transactions = new TransactionTemplate(new DataSourceTransactionManager(dataSource));
    this.clock = clock;
  }

  /** A statement with {@code ?} parameters, which may also be instants, enums, ids and lists. */
  public JdbcClient.StatementSpec sql(String sql, @Nullable Object... parameters) {
    return client.sql(sql).params(Arrays.asList(row(parameters)));
  }

  /** Runs one statement for each of the {@link #row}s, in one round trip. */
  public void batch(String sql, List<@Nullable Object[]> rows) {
    template.batchUpdate(sql, rows);
  }

  /** Uses the connection of the transaction that is under way, for what SQL alone cannot do. */
  public <T> T onConnection(ConnectionCallback<T> work) {
    return Objects.requireNonNull(template.execute(work));
  }

  public static @Nullable Object[] row(@Nullable Object... values) {
    @Nullable Object[] row = new Object[values.length];
    for (int i = 0; i < values.length; i++) {
      row[i] = parameter(values[i]);
    }
    return row;
  }

  /** Joins the transaction that is under way on this thread, if there is one. */
  public <T> T transaction(Supplier<T> work) {
    return Objects.requireNonNull(transactions.execute(status -> work.get()));
  }

  public void transaction(Runnable work) {
    transactions.executeWithoutResult(status -> work.run());
  }

  /** Runs the work with all its statements and transactions on one connection. */
  public <T> T onOneConnection(Supplier<T> work) {
    DataSource source = Objects.requireNonNull(template.getDataSource());
    Connection connection = DataSourceUtils.getConnection(source);
    TransactionSynchronizationManager.bindResource(source, new ConnectionHolder(connection));
    try {
      return work.get();
    } finally {
      TransactionSynchronizationManager.unbindResource(source);
      DataSourceUtils.releaseConnection(connection, source);
    }
  }

  public Instant now() {
    return clock.instant();
  }

  public static @Nullable Instant instant(ResultSet row, String column) throws SQLException {
    OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
    return time == null ? null : time.toInstant();
  }

  public static List<String> texts(ResultSet row, String column) throws SQLException {
    return List.of((String[]) row.getArray(column).getArray());
  }

  private static @Nullable Object parameter(@Nullable Object value) {
    if (value instanceof Instant instant) {
      return instant.atOffset(ZoneOffset.UTC);
    }
    if (value instanceof Collection<?> texts) {
      return texts.stream().map(Object::toString).toArray(String[]::new);
    }
    if (value instanceof Enum<?> constant) {
      return constant.name();
    }
    return value instanceof RunId ? value.toString() : value;
  }
}
