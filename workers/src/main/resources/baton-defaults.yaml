spring:
  application.name: baton
  temporal:
    connection.target: ${TEMPORAL_ADDRESS:127.0.0.1:7233}
    namespace: ${TEMPORAL_NAMESPACE:default}

logging.level:
  # Baton logs each failed attempt itself, in one line.
  io.temporal.internal.activity: error
  io.temporal.internal.sync.WorkflowExecutionHandler: error
  org.flywaydb: warn
  com.zaxxer.hikari: warn
