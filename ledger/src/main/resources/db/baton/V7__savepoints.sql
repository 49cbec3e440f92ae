-- Savepoints that hold for every run of a pipeline. They are never purged.
CREATE TABLE pipeline_savepoints (
  pipeline   text NOT NULL,
  label      text NOT NULL,
  -- The attempt that is running the block, or that finished it.
  run_id     text NOT NULL,
  job        text NOT NULL,
  generation integer NOT NULL,
  token      integer NOT NULL,
  -- NULL until the block has finished.
  value      text,
  at         timestamptz,
  PRIMARY KEY (pipeline, label)
);

-- Each table of a run, recorded before it is built. Housekeeping deletes no table that is not here.
CREATE TABLE run_tables (
  run_id     text NOT NULL,
  path       text NOT NULL,
  job        text NOT NULL,
  generation integer NOT NULL,
  -- KEPT, then CONDEMNED, from when no job may use it, then DELETED.
  state      text NOT NULL DEFAULT 'KEPT',
  PRIMARY KEY (run_id, path),
  FOREIGN KEY (run_id, job) REFERENCES jobs
);
CREATE INDEX run_tables_left ON run_tables (run_id) WHERE state <> 'DELETED';

CREATE INDEX publishes_by_run ON publishes (run_id);
