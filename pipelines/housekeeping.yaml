# yaml-language-server: $schema=../schema/pipeline.schema.json
# Removes what finished runs have left. An age counts from the run's last end. See docs/retention.md.
name: housekeeping
zone: UTC
schedule: "0 12 * * *"
catchUp: latest
timeout: 1h
jobs:
  run_tables:       # never a table that a view shows
    custom: { bean: purge-tables, with: { olderThanDays: 35 } }
  staged_files:
    custom: { bean: purge-staging, with: { olderThanDays: 7 } }
  ledger_rows:      # attempts, savepoints and alerts, copied to the bucket first
    custom: { bean: archive-ledger, with: { olderThanDays: 90 } }
