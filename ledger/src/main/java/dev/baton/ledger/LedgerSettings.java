package dev.baton.ledger;

import dev.baton.workflows.Refusal;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;

/** Where the ledger is. Workers and the command line read the same environment variables. */
public record LedgerSettings(
    @Nullable String url, @Nullable String user, @Nullable String password) {
  public static LedgerSettings from(Map<String, String> environment) {
    return new LedgerSettings(
        environment.get("BATON_LEDGER_URL"),
        environment.get("BATON_LEDGER_USER"),
        environment.get("BATON_LEDGER_PASSWORD"));
  }

  /** A source that opens a new connection each time. */
  public PGSimpleDataSource dataSource() {
    PGSimpleDataSource source = new PGSimpleDataSource();
    // Set before the URL, which may override them.
    source.setApplicationName("baton");
    source.setTcpKeepAlive(true);
    source.setSocketFactory(KeepAlive.class.getName());
    // The server's detail can quote a row.
    source.setLogServerErrorDetail(false);
    try {
      source.setUrl(url == null ? "" : url);
    } catch (IllegalArgumentException quotesTheUrl) {
      throw new Refusal(
          "Set BATON_LEDGER_URL (the setting baton.ledger.url) to the ledger's JDBC URL, such as"
              + " jdbc:postgresql://localhost:5432/baton.");
    }
    if (user != null) {
      source.setUser(user);
    }
    if (password != null) {
      source.setPassword(password);
    }
    return source;
  }

  /** Leaves out the secrets. */
  @Override
  public String toString() {
    return "LedgerSettings";
  }
}
