-- As JSON, so that the command line needs no files to tell a closed day. NULL if there is none.
ALTER TABLE pipelines ADD COLUMN calendar text;

-- Whether its pipeline had `catchUp: latest` when the run was last opened.
ALTER TABLE runs ADD COLUMN polls boolean NOT NULL DEFAULT false;

-- A poll has a run every few minutes, and each looks for those that did not end well.
CREATE INDEX runs_unfinished ON runs (pipeline) WHERE state IN ('RUNNING', 'HALTED', 'CANCELLED', 'PARTIAL');
