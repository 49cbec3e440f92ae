-- What lay in a partner's folder at the last look, so that growth is noticed and nothing is fetched twice.
CREATE TABLE sightings (
  partner text NOT NULL,
  name    text NOT NULL,
  -- Its size and time, as the server tells them.
  stamp   text NOT NULL,
  since   timestamptz NOT NULL,
  -- Its copy in the bucket, once it has one.
  object  text,
  sha256  text,
  PRIMARY KEY (partner, name)
);

-- Each file that was taken from a partner: a reply, a repeat of one, or a report.
CREATE TABLE arrivals (
  object  text PRIMARY KEY,
  number  bigint GENERATED ALWAYS AS IDENTITY,
  partner text NOT NULL,
  name    text NOT NULL,
  sha256  text NOT NULL,
  at      timestamptz NOT NULL
);
CREATE INDEX arrivals_by_time ON arrivals (partner, at);

-- The file that a job's `expect` was waiting for.
CREATE TABLE expected (
  object   text NOT NULL REFERENCES arrivals,
  pipeline text NOT NULL,
  job      text NOT NULL,
  run_id   text NOT NULL,
  PRIMARY KEY (object, pipeline, job, run_id)
);

-- One row for the same bytes, however often they come.
CREATE TABLE reply_files (
  -- The partner and the start of the hash.
  id     text PRIMARY KEY,
  partner text NOT NULL REFERENCES partners,
  object text NOT NULL REFERENCES arrivals,
  state  text NOT NULL,
  -- Why it was set aside.
  why    text
);
CREATE INDEX reply_files_unread ON reply_files (partner) WHERE state NOT IN ('APPLIED', 'DISMISSED');

-- The set of things that the bank has said about each file and payout.
CREATE TABLE replies (
  file    text NOT NULL,
  -- Empty if it is about the file.
  payout  text COLLATE "C" NOT NULL,
  meaning text NOT NULL,
  code    text NOT NULL,
  -- Whether it is about the file, or its funds, rather than about the payee.
  whole   boolean NOT NULL,
  day     date NOT NULL,
  -- The first reply file that said so.
  source  text NOT NULL,
  PRIMARY KEY (file, payout, meaning, code, whole)
);
CREATE INDEX replies_by_source ON replies (source);

CREATE TABLE unmatched (
  source    text NOT NULL REFERENCES reply_files,
  ordinal   bigint NOT NULL,
  partner   text NOT NULL,
  meaning   text NOT NULL,
  code      text NOT NULL,
  -- The payout or file that it gives. It is the bank's text, so it may be an account number.
  subject   text NOT NULL,
  amount    bigint,
  currency  text,
  -- NULL if it names nothing of Baton's, as a reply to an earlier system does.
  why       text,
  at        timestamptz NOT NULL,
  dismissed boolean NOT NULL DEFAULT false,
  PRIMARY KEY (source, ordinal)
);
CREATE INDEX unmatched_open ON unmatched (partner) WHERE NOT dismissed;

-- A person's last word on a payout or a file.
CREATE TABLE settlements (
  subject text COLLATE "C" PRIMARY KEY,
  paid    boolean NOT NULL,
  why     text NOT NULL,
  at      timestamptz NOT NULL
);

-- The start of the last poll that left no reply behind.
ALTER TABLE partners ADD heard_until timestamptz;

ALTER TABLE files
  ADD answered boolean NOT NULL DEFAULT false,
  -- How many of its payouts are in doubt.
  ADD doubtful integer NOT NULL DEFAULT 0;
CREATE INDEX files_by_bank_id ON files (partner, bank_id);

-- What each reply proves. The highest rank wins: 5 returned, 4 paid, 3 refused, 2 doubtful, 1 accepted.
-- Where the bank may have had the file twice, a refusal may concern only one copy.
CREATE VIEW reply_ranks AS
SELECT r.*,
  CASE
    WHEN meaning = 'RETURNED' THEN 5
    WHEN meaning = 'PAID' THEN 4
    WHEN meaning = 'REFUSED' AND NOT whole THEN 3
    WHEN meaning IN ('REFUSED', 'UNEXPLAINED', 'UNEXPLAINED_RETURN') THEN
      CASE
        WHEN f.intents > 1 OR EXISTS (
          SELECT FROM replies d WHERE d.file = r.file AND d.payout IN ('', r.payout) AND d.meaning = 'DUPLICATE')
          THEN 2
        WHEN meaning = 'UNEXPLAINED_RETURN' THEN 5
        ELSE 3
      END
    WHEN meaning = 'DUPLICATE' AND f.intents > 1 THEN 0
    WHEN meaning IN ('DUPLICATE', 'OTHER') THEN 2
    WHEN meaning = 'ACCEPTED' THEN 1
    ELSE 0
  END AS rank
FROM replies r JOIN files f ON f.id = r.file;
