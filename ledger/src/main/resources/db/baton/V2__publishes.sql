-- Each move of a stable name. Number n is one BigQuery job, which ends before n+1 is numbered.
CREATE TABLE publishes (
  target     text NOT NULL,
  number     integer NOT NULL,
  -- The business date of a partition; empty for a view.
  part       text NOT NULL,
  run_id     text NOT NULL REFERENCES runs,
  job        text NOT NULL,
  generation integer NOT NULL,
  -- Kept so that any worker can finish what another began.
  statement  text NOT NULL,
  state      text NOT NULL DEFAULT 'OPEN',
  begun_at   timestamptz NOT NULL,
  ended_at   timestamptz,
  PRIMARY KEY (target, number)
);
CREATE INDEX publishes_shown ON publishes (target, part, number) WHERE state = 'PUBLISHED';
