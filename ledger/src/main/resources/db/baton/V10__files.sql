-- Of the last intent: what is in its temporary name, and when its attempt cuts the connection.
ALTER TABLE files ADD intent_tag text, ADD intent_deadline timestamptz;
CREATE INDEX unsent_files ON files (partner, number) WHERE state IN ('BUILT', 'UNKNOWN');

-- What a file's folder holds.
CREATE TABLE file_objects (
  file   text NOT NULL REFERENCES files,
  name   text NOT NULL,
  bytes  bigint NOT NULL,
  sha256 text NOT NULL,
  PRIMARY KEY (file, name)
);

-- The jobs that have set out to send a file, so that a decision about it can start them again.
CREATE TABLE file_senders (
  file   text NOT NULL REFERENCES files,
  run_id text NOT NULL,
  job    text NOT NULL,
  PRIMARY KEY (file, run_id, job)
);

-- Reports hold no money, so they are in no journal.
CREATE TABLE reports (
  id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  partner    text NOT NULL,
  run_id     text NOT NULL,
  job        text NOT NULL,
  generation integer NOT NULL,
  name       text NOT NULL,
  object     text NOT NULL,
  bytes      bigint NOT NULL,
  sha256     text NOT NULL,
  built_at   timestamptz NOT NULL,
  state      text NOT NULL
);
CREATE INDEX reports_by_job ON reports (run_id, job);
CREATE INDEX unsent_reports ON reports (partner, id) WHERE state IN ('BUILT', 'TRIED');
