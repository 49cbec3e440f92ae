spring:
  application.name: baton
  temporal:
    connection.target: ${TEMPORAL_ADDRESS:127.0.0.1:7233}
    namespace: ${TEMPORAL_NAMESPACE:default}

baton.watch:
  every: 15s
  start-grace: 10m
  stall-grace: 10m
  unfinished-grace: 30m

# Nothing is served on the main port.
server.port: -1

management:
  server:
    address: 127.0.0.1
    port: 9464
  endpoints:
    access.default: none
    web:
      base-path: /
      discovery.enabled: false
      exposure.include: health, prometheus
      path-mapping.prometheus: metrics
  endpoint:
    prometheus.access: read-only
    health:
      access: read-only
      probes.enabled: true
      # Only this group knows the status OUT_OF_BOUNDS, so a late run can restart no worker.
      group.pipelines:
        include: watchdog
        show-details: always
        status:
          order: OUT_OF_BOUNDS, UP
          http-mapping.OUT_OF_BOUNDS: 503
  health.defaults.enabled: false
  metrics.use-global-registry: false

logging.structured.format.console: logstash

logging.level:
  # Baton logs each failed attempt itself, in one line.
  io.temporal.internal.activity: error
  io.temporal.internal.sync.WorkflowExecutionHandler: error
  # They may quote data, so a lower level for everything must not show them.
  exception-messages: "off"
  org.flywaydb: warn
  org.apache.catalina: warn
  # Its warnings repeat what a server says, and Baton reports each failure itself.
  org.apache.sshd: error
  com.zaxxer.hikari: warn
