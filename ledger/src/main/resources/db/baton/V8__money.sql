-- Money records belong to a partner, not to a run. Whatever changes them holds the partner's row.
-- The three large tables have no foreign keys, which would cost more than the writes themselves.

CREATE TABLE partners (
  name        text PRIMARY KEY,
  -- The as_of of the compile that last swept.
  swept_at    timestamptz,
  -- Where a person has asked the next compile to start reading.
  rescan_from timestamptz
);

-- Every fact that a restored ledger must not forget. Each is copied to the bucket, in order, before
-- anything that depends on it is shown to the bank.
CREATE TABLE journal (
  partner text NOT NULL REFERENCES partners,
  number  bigint NOT NULL,
  fact    text NOT NULL,
  copied  boolean NOT NULL,
  PRIMARY KEY (partner, number)
);
CREATE INDEX journal_to_copy ON journal (partner, number) WHERE NOT copied;

-- The payouts of one compile.
CREATE TABLE batches (
  -- Random, so that a restored ledger does not use it again.
  id            text COLLATE "C" PRIMARY KEY,
  partner       text NOT NULL REFERENCES partners,
  run_id        text NOT NULL,
  as_of         timestamptz NOT NULL,
  business_date date NOT NULL,
  currency      text NOT NULL,
  payouts       integer NOT NULL,
  total         bigint NOT NULL,
  compiled_at   timestamptz NOT NULL
);
CREATE INDEX batches_by_partner ON batches (partner, as_of);

CREATE TABLE payouts (
  -- The batch's id, then the ordinal.
  reference     text COLLATE "C" PRIMARY KEY,
  batch         text COLLATE "C" NOT NULL,
  -- From 1 within the batch.
  ordinal       integer NOT NULL,
  partner       text COLLATE "C" NOT NULL,
  payee         text COLLATE "C" NOT NULL,
  currency      text COLLATE "C" NOT NULL,
  business_date date NOT NULL,
  amount        bigint NOT NULL CHECK (amount > 0),
  -- The payee's name and bank details as they were compiled. Never shown.
  details       text NOT NULL,
  -- Tells whether the details have changed since.
  fingerprint   text NOT NULL,
  voided        boolean NOT NULL DEFAULT false,
  -- What all the replies about this very payout add up to.
  verdict       text
);
CREATE UNIQUE INDEX one_payout_a_day ON payouts (payee, currency, business_date) WHERE NOT voided;

-- A key is booked once, and has room for one payout.
CREATE TABLE earnings (
  key       text COLLATE "C" PRIMARY KEY,
  partner   text COLLATE "C" NOT NULL,
  payee     text COLLATE "C" NOT NULL,
  currency  text COLLATE "C" NOT NULL,
  amount    bigint NOT NULL,
  earned_at timestamptz NOT NULL,
  -- NULL while it is held or carried forward. It stays set when the payout fails: see credits.
  payout    text COLLATE "C"
);
CREATE INDEX earnings_by_time ON earnings (partner, earned_at);
CREATE INDEX open_earnings ON earnings (partner, payee) WHERE payout IS NULL;

-- A payout that is voided, refused or returned gives its amount back as a credit, which a later
-- payout takes up like an earning. If it proves to have been paid after all, a negative credit
-- follows. So a payout's credits always add up to its amount or to nothing.
CREATE TABLE credits (
  source   text COLLATE "C" NOT NULL,
  number   integer NOT NULL,
  partner  text COLLATE "C" NOT NULL,
  payee    text COLLATE "C" NOT NULL,
  currency text COLLATE "C" NOT NULL,
  amount   bigint NOT NULL,
  -- While the credit is open, it holds the payee for as long as their details have this fingerprint.
  held_for text,
  payout   text COLLATE "C",
  at       timestamptz NOT NULL,
  PRIMARY KEY (source, number)
);
CREATE INDEX open_credits ON credits (partner, payee) WHERE payout IS NULL;

-- A file holds a range of one batch's payouts. Their trace numbers count up from the first, and wrap.
CREATE TABLE files (
  id              text PRIMARY KEY,
  partner         text NOT NULL REFERENCES partners,
  -- Counts up for ever. The format wraps it.
  number          bigint NOT NULL,
  batch           text COLLATE "C" NOT NULL REFERENCES batches,
  first_reference text COLLATE "C" NOT NULL,
  last_reference  text COLLATE "C" NOT NULL,
  payouts         integer NOT NULL,
  total           bigint NOT NULL,
  first_trace     bigint NOT NULL,
  -- What the bank calls the file in its replies.
  bank_id         text NOT NULL,
  name            text NOT NULL,
  value_date      date NOT NULL,
  -- Of the plain text.
  sha256          text NOT NULL,
  -- The folder in the bucket with its bytes and the list of its payouts.
  folder          text NOT NULL,
  built_at        timestamptz NOT NULL,
  state           text NOT NULL,
  intents         integer NOT NULL DEFAULT 0,
  intended_at     timestamptz,
  delivered_at    timestamptz,
  -- What all the replies about the file as a whole add up to.
  verdict         text,
  -- When the bank had been silent for long enough that its payouts count as paid.
  paid_by_silence timestamptz,
  UNIQUE (partner, number)
);
CREATE INDEX files_by_batch ON files (batch, first_reference);

-- Each payout with its state: the one place that says what its file and its replies mean together.
CREATE VIEW payout_states AS
SELECT p.*, f.id AS file,
  CASE
    WHEN f.id IS NULL THEN 'COMPILED'
    WHEN f.state = 'BUILT' THEN 'FILED'
    WHEN f.state = 'VOIDED' THEN 'VOIDED'
    WHEN f.state = 'UNKNOWN' THEN 'UNKNOWN'
    WHEN p.verdict IN ('RETURNED', 'REFUSED', 'PAID', 'DOUBTFUL') THEN p.verdict
    WHEN f.verdict = 'REFUSED' AND p.verdict = 'ACCEPTED' THEN 'DOUBTFUL'
    WHEN f.verdict IN ('REFUSED', 'PAID', 'DOUBTFUL') THEN f.verdict
    WHEN f.paid_by_silence IS NOT NULL THEN 'PAID'
    WHEN 'ACCEPTED' IN (p.verdict, f.verdict) THEN 'ACCEPTED'
    ELSE 'DELIVERED'
  END AS state
FROM payouts p
LEFT JOIN files f ON f.batch = p.batch AND p.reference BETWEEN f.first_reference AND f.last_reference;
