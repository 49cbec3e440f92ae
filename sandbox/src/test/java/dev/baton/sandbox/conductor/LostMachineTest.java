package dev.baton.sandbox.conductor;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.Socket;
import java.sql.Connection;
import javax.sql.DataSource;
import jdk.net.ExtendedSocketOptions;
import org.junit.jupiter.api.Test;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.PGStream;
import org.postgresql.core.QueryExecutorBase;
import org.springframework.jdbc.core.JdbcTemplate;

/** Loopback cannot lose a machine, so this reads back what each end has told its kernel. */
class LostMachineTest extends ConductorCase {
  @Test
  void theLedgerProbesASilentWorkerAfterHalfAMinute() {
    JdbcTemplate ledger = new JdbcTemplate(sandbox.worker().getBean(DataSource.class));

    assertThat(ledger.queryForObject("SHOW tcp_keepalives_idle", Integer.class)).isEqualTo(30);
  }

  @Test
  void aWorkerProbesASilentLedgerAfterHalfAMinute() throws Exception {
    try (Connection connection = sandbox.worker().getBean(DataSource.class).getConnection()) {
      var stream = QueryExecutorBase.class.getDeclaredField("pgStream");
      stream.setAccessible(true);
      var executor = connection.unwrap(BaseConnection.class).getQueryExecutor();
      Socket socket = ((PGStream) stream.get(executor)).getSocket();

      assertThat(socket.getKeepAlive()).isTrue();
      assertThat(socket.getOption(ExtendedSocketOptions.TCP_KEEPIDLE)).isEqualTo(30);
    }
  }
}
