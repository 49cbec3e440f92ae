-- The outbox. A row is written in the transaction of what it tells of, and delivered later.
CREATE TABLE alerts (
  id          bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  key         text NOT NULL,
  -- Whether the key stays taken after the episode is resolved.
  once        boolean NOT NULL,
  -- Whether a daily reminder has taken over its key.
  repeated    boolean NOT NULL DEFAULT false,
  event       text NOT NULL,
  tier        text NOT NULL,
  pipeline    text NOT NULL,
  -- No foreign key: a run that never started has no row.
  run_id      text,
  job         text,
  -- Each as name=value.
  tags        text[] NOT NULL,
  cause       text NOT NULL,
  cutoff      timestamptz,
  command     text,
  raised_at   timestamptz NOT NULL,
  resolved_at timestamptz
);
CREATE UNIQUE INDEX alerts_taken ON alerts (key) WHERE NOT repeated AND (once OR resolved_at IS NULL);
CREATE INDEX alerts_by_key ON alerts (key, raised_at);
CREATE INDEX alerts_open ON alerts (run_id, job) WHERE resolved_at IS NULL AND tier <> 'FEED';
