-- What the watchdog knows of each pipeline.
CREATE TABLE watches (
  pipeline      text PRIMARY KEY,
  -- The zone and schedule that it has had since `since`. Nothing earlier is late.
  timetable     text NOT NULL,
  since         timestamptz NOT NULL,
  -- Each slot up to here has a run, or a finding, or needed neither.
  slots_through timestamptz NOT NULL,
  -- The worker that last found the definition in order.
  loaded_by     text NOT NULL,
  loaded_at     timestamptz NOT NULL,
  judged_at     timestamptz NOT NULL,
  removed_at    timestamptz
);

-- What the watchdog has told of, for as long as it holds. Several findings may share one alert.
CREATE TABLE findings (
  pipeline  text NOT NULL,
  key       text NOT NULL,
  event     text NOT NULL,
  run_id    text,
  -- The key of its alert, and which later findings may join that alert.
  episode   text NOT NULL,
  bundle    text,
  raised_at timestamptz NOT NULL,
  -- It was late, and has since been done.
  recovered boolean NOT NULL,
  PRIMARY KEY (pipeline, key)
);

-- The closing of the run about which the watchdog has nothing more to say.
ALTER TABLE runs ADD settled_close timestamptz;
CREATE INDEX runs_unsettled ON runs (pipeline, as_of)
  WHERE closed_at IS NULL OR settled_close IS DISTINCT FROM closed_at;
CREATE INDEX runs_succeeded ON runs (pipeline, as_of) WHERE state = 'SUCCEEDED';
