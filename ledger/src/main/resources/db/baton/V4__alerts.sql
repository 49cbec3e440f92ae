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
-- A refused start and the watchdog both tell of a run that never started. The first one wins.
CREATE UNIQUE INDEX alerts_never_started ON alerts (run_id)
  WHERE event = 'NEVER_STARTED' AND tier = 'PAGE' AND resolved_at IS NULL;
CREATE INDEX alerts_by_key ON alerts (key, raised_at);
CREATE INDEX alerts_open ON alerts (run_id, job) WHERE resolved_at IS NULL AND tier <> 'FEED';

-- The pipeline's own tags, as name=value, for alerts about the run as a whole.
ALTER TABLE runs ADD tags text[] NOT NULL DEFAULT '{}';

CREATE TABLE channels (
  name     text PRIMARY KEY,
  -- Until then a worker is sending to it, or it is resting after a message or a failure.
  free_at  timestamptz NOT NULL,
  turn     bigint NOT NULL DEFAULT 0,
  -- In a row.
  failures integer NOT NULL DEFAULT 0
);

-- What each channel has yet to be told. Every alert gets a row for every channel, since only the
-- workers that have a channel know its routes. The row goes when there is no more to tell.
CREATE TABLE deliveries (
  channel     text NOT NULL REFERENCES channels ON DELETE CASCADE,
  alert_id    bigint NOT NULL REFERENCES alerts ON DELETE CASCADE,
  -- Shared by alerts that are told together. NULL until the routes have been asked.
  incident    text,
  incident_at timestamptz,
  told_at     timestamptz,
  refused     boolean NOT NULL DEFAULT false,
  PRIMARY KEY (channel, alert_id)
);
CREATE INDEX deliveries_by_alert ON deliveries (alert_id);
