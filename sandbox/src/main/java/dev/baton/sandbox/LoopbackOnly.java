package dev.baton.sandbox;

import dev.baton.activities.job.JobFailure;
import java.io.IOException;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.util.List;

/**
 * Keeps a pipeline that names a real service from calling it with the sandbox's data. Java's HTTP
 * clients ask the default selector before they look up a host, and this one also rules out proxies.
 */
public final class LoopbackOnly extends ProxySelector {
  private static final String LOOPBACK = "(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]";

  private final List<String> allowed;

  private LoopbackOnly(List<String> allowed) {
    this.allowed = List.copyOf(allowed);
  }

  /** Holds this JVM's HTTP and gRPC clients to loopback and these hosts, from now on. */
  public static void enforce(List<String> allowed) {

    ProxySelector.setDefault(new LoopbackOnly(allowed));
  }

  @Override
  public List<Proxy> select(URI uri) {
    String host = String.valueOf(uri.getHost());
    if (!host.matches(LOOPBACK) && allowed.stream().noneMatch(host::equalsIgnoreCase)) {
      throw JobFailure.halt(
          ("The sandbox calls only this machine, and the URL names %s. Start the URL with a setting"
                  + " such as ${service.url} and leave it unset, or start the sandbox with"
                  + " --allow-host %s.")
              .formatted(host, host));
    }
    return List.of(Proxy.NO_PROXY);
  }

  @Override
  public void connectFailed(URI uri, SocketAddress proxy, IOException failure) {}
}
