package dev.baton.sandbox;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;

/** Ports on 127.0.0.1. */
public final class Loopback {
  private Loopback() {}

  /**
   * On a free port, and not yet started. Make every one here: the first fixes the settings of all.
   */
  public static HttpServer httpServer() throws IOException {
    // Otherwise each answer waits 40 ms for an acknowledgement between its headers and its body.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    // Past this many, it closes connections that a client is about to use again.
    System.setProperty("sun.net.httpserver.maxIdleConnections", "2000");
    return HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1024);
  }

  public static int freePort() {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
