package dev.baton.sandbox.watch;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** What a worker's management port answered. */
record Page(int status, String body) {
  private static final HttpClient CLIENT = HttpClient.newHttpClient();

  static Page get(String url) throws IOException, InterruptedException {
    var request = HttpRequest.newBuilder(URI.create(url)).build();
    var response = CLIENT.send(request, HttpResponse.BodyHandlers.ofString());
    return new Page(response.statusCode(), response.body());
  }

  /** Whether a server is there yet, and answers 200. */
  static boolean answers(String url) {
    try {
      return get(url).status() == 200;
    } catch (IOException notYet) {
      return false;
    } catch (InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
