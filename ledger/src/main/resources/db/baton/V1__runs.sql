-- The schedule that the workers last loaded, so that the command line needs no files to read an `at`.
CREATE TABLE pipelines (
  name          text PRIMARY KEY,
  zone          text NOT NULL,
  schedule      text,
  first_seen_at timestamptz NOT NULL
);

CREATE TABLE runs (
  id            text PRIMARY KEY,
  pipeline      text NOT NULL,
  as_of         timestamptz NOT NULL,
  business_date date NOT NULL,
  zone          text NOT NULL,
  extra         boolean NOT NULL,
  state         text NOT NULL,
  message       text NOT NULL DEFAULT '',
  -- The request that last opened it, and whether a person made it when a later slot was due.
  request       text,
  backfill      boolean NOT NULL DEFAULT false,
  opened_at     timestamptz,
  closed_at     timestamptz
);
CREATE INDEX runs_by_date ON runs (pipeline, business_date);

-- Each request that opened a run. The key makes `redo` and `only` raise a generation once.
CREATE TABLE requests (
  run_id text NOT NULL REFERENCES runs,
  id     text NOT NULL,
  redo   text[] NOT NULL,
  "only" text[] NOT NULL,
  at     timestamptz NOT NULL,
  PRIMARY KEY (run_id, id)
);

-- Stored once by content, since most jobs do not change from one day to the next.
CREATE TABLE specs (
  hash text PRIMARY KEY,
  body text NOT NULL
);

-- Jobs and conductors. A row outlives its node's removal from the pipeline, so that a generation
-- is never used twice.
CREATE TABLE jobs (
  run_id          text NOT NULL REFERENCES runs,
  name            text NOT NULL,
  -- Each node comes after its conductor and its needs. NULL once removed.
  position        integer,
  ancestors       text[] NOT NULL,
  needs           text[] NOT NULL,
  not_before      timestamptz,
  start_by        timestamptz,
  cutoff          timestamptz,
  -- For a conductor.
  parallelism     integer,
  -- For a job.
  kind            text,
  spec            text,
  timeout_ms      bigint,
  attempts        integer,
  backoff_ms      bigint,
  max_backoff_ms  bigint,
  doublings       integer,
  generation      integer NOT NULL DEFAULT 1,
  token           integer NOT NULL DEFAULT 0,
  state           text NOT NULL DEFAULT 'WAITING',
  -- Why it is retrying, halted or skipped.
  cause           text,
  started_at      timestamptz,
  ended_at        timestamptz,
  -- Of the latest generation that finished. It survives `redo`, for an export past retention.
  output          text,
  output_spec     text,
  PRIMARY KEY (run_id, name)
);

CREATE TABLE attempts (
  run_id     text NOT NULL,
  job        text NOT NULL,
  token      integer NOT NULL,
  generation integer NOT NULL,
  request    text NOT NULL,
  spec       text NOT NULL,
  worker     text NOT NULL,
  started_at timestamptz NOT NULL,
  ended_at   timestamptz,
  outcome    text,
  cause      text,
  PRIMARY KEY (run_id, job, token),
  FOREIGN KEY (run_id, job) REFERENCES jobs
);

CREATE TABLE savepoints (
  run_id     text NOT NULL,
  job        text NOT NULL,
  generation integer NOT NULL,
  -- Compared bytewise, so that the key also finds labels by prefix.
  label      text COLLATE "C" NOT NULL,
  value      text NOT NULL,
  at         timestamptz NOT NULL,
  PRIMARY KEY (run_id, job, generation, label),
  FOREIGN KEY (run_id, job) REFERENCES jobs
);

-- What people did, and why.
CREATE TABLE actions (
  id      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  action  text NOT NULL,
  subject text NOT NULL,
  person  text NOT NULL,
  reason  text NOT NULL,
  at      timestamptz NOT NULL
);
