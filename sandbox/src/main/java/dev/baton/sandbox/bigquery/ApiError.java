package dev.baton.sandbox.bigquery;

import com.google.api.services.bigquery.model.ErrorProto;
import java.sql.SQLException;
import java.util.Map;

/** An error of a request or a job, with the reason that BigQuery gives for it. */
final class ApiError extends RuntimeException {
  private static final Map<String, Integer> STATUS =
      Map.of(
          "accessDenied", 403,
          "rateLimitExceeded", 403,
          "quotaExceeded", 403,
          "notFound", 404,
          "duplicate", 409,
          "internalError", 500,
          "backendError", 503);

  private final String reason;

  ApiError(String reason, String message) {
    super(message);
    this.reason = reason;
  }

  static ApiError invalid(String message) {
    return new ApiError("invalid", message);
  }

  static ApiError invalidQuery(String message) {
    return new ApiError("invalidQuery", message);
  }

  static ApiError notFound(String what) {
    return new ApiError("notFound", "Not found: " + what);
  }

  /** For what may be good GoogleSQL, but would run differently here or not at all. */
  static ApiError unsupported(String what) {
    return invalidQuery("The sandbox does not run " + what + "; see docs/sql.md for what it runs");
  }

  static ApiError of(SQLException e) {
    // What follows the first paragraph quotes the translated SQL, which the user never wrote.
    String text = String.valueOf(e.getMessage()).replaceFirst("(?s)\n(\n|\t).*", "");
    if (text.contains("Catalog Error: Table with name")) {
      return notFound(text.replaceFirst("(?s).*?Table with name (\\S+).*", "Table $1"));
    }
    return invalidQuery(text.replaceFirst("^([\\w ]+ Error: )+", "").replace('\n', ' '));
  }

  int status() {
    return STATUS.getOrDefault(reason, 400);
  }

  ErrorProto proto() {
    return new ErrorProto().setReason(reason).setMessage(getMessage());
  }
}
