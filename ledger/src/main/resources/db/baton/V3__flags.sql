CREATE TABLE flags (
  name       text PRIMARY KEY,
  is_on      boolean NOT NULL,
  person     text NOT NULL,
  reason     text NOT NULL,
  changed_at timestamptz NOT NULL
);

-- A start joined the run, so the flags of jobs that are off are read again before it ends.
ALTER TABLE runs ADD read_flags_again boolean NOT NULL DEFAULT false;

ALTER TABLE jobs
  -- The earliest cutoff with `onCutoff: halt`, of the job or a conductor above it.
  ADD halt_at timestamptz,
  -- A person asked for the job by name after that time.
  ADD may_be_late boolean NOT NULL DEFAULT false;
