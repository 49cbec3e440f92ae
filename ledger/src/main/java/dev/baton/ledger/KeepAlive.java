package dev.baton.ledger;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import javax.net.SocketFactory;
import jdk.net.ExtendedSocketOptions;

/**
 * Makes both ends of a ledger connection notice within a minute that the other's machine is gone.
 * The system's default is two hours, for which a lost worker's locks would hold up its jobs, and a
 * lost server would hold a worker's connections. A limit on reads would also end long statements.
 */
public final class KeepAlive extends SocketFactory {
  private static final int IDLE_SECONDS = 30;
  private static final int PROBE_SECONDS = 10;
  private static final int PROBES = 3;

  /** A statement, since connection poolers refuse these as options of the connection. */
  public static final String ON_THE_SERVER =
      """
      SET tcp_keepalives_idle = %s; SET tcp_keepalives_interval = %s;
      SET tcp_keepalives_count = %s; SET tcp_user_timeout = '%ss'"""
          .formatted(IDLE_SECONDS, PROBE_SECONDS, PROBES, IDLE_SECONDS + PROBES * PROBE_SECONDS);

  @Override
  public Socket createSocket() throws IOException {
    Socket socket = new Socket();
    if (socket.supportedOptions().contains(ExtendedSocketOptions.TCP_KEEPIDLE)) {
      socket.setOption(ExtendedSocketOptions.TCP_KEEPIDLE, IDLE_SECONDS);
      socket.setOption(ExtendedSocketOptions.TCP_KEEPINTERVAL, PROBE_SECONDS);
      socket.setOption(ExtendedSocketOptions.TCP_KEEPCOUNT, PROBES);
    }
    return socket;
  }

  @Override
  public Socket createSocket(String host, int port) {
    throw connectsItself();
  }

  @Override
  public Socket createSocket(String host, int port, InetAddress local, int localPort) {
    throw connectsItself();
  }

  @Override
  public Socket createSocket(InetAddress host, int port) {
    throw connectsItself();
  }

  @Override
  public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) {
    throw connectsItself();
  }

  private static UnsupportedOperationException connectsItself() {
    return new UnsupportedOperationException("PostgreSQL's driver connects its sockets itself.");
  }
}
