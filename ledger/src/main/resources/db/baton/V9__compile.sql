-- Each completed compile. An import adds none, so a restored ledger reads its source again from
-- where it had itself got to.
CREATE TABLE compiles (
  partner      text NOT NULL REFERENCES partners,
  shadow       boolean NOT NULL,
  as_of        timestamptz NOT NULL,
  run_id       text NOT NULL,
  job          text NOT NULL,
  generation   integer NOT NULL,
  currency     text NOT NULL,
  -- A booked key after this time is missed if the source leaves it out. It never moves back.
  watched_from timestamptz NOT NULL,
  summary      text NOT NULL,
  PRIMARY KEY (partner, shadow, as_of)
);

-- Whether whatever was in no file has been taken apart.
ALTER TABLE batches ADD superseded boolean NOT NULL DEFAULT false;
CREATE INDEX batches_by_day ON batches (business_date);

-- Whether, at the last compile, the payee's details no longer had the fingerprint in held_for.
ALTER TABLE credits ADD details_changed boolean NOT NULL DEFAULT false;

CREATE INDEX earnings_by_payout ON earnings (payout) WHERE payout IS NOT NULL;
CREATE INDEX credits_by_payout ON credits (payout) WHERE payout IS NOT NULL;
CREATE INDEX voided_payouts ON payouts (payee) WHERE voided;

-- A booked key that a partner's source now gives otherwise, or not at all.
CREATE TABLE differences (
  partner        text COLLATE "C" NOT NULL,
  key            text COLLATE "C" NOT NULL,
  -- Whom it holds.
  payee          text COLLATE "C" NOT NULL,
  reason         text NOT NULL,
  -- NULL if the key is booked for another partner.
  booked_at      timestamptz,
  -- All NULL if the key has vanished.
  offered_payee  text COLLATE "C",
  offered_amount bigint,
  offered_at     timestamptz,
  -- A person has let what was booked stand, against just this offer.
  accepted       boolean NOT NULL DEFAULT false,
  PRIMARY KEY (partner, key)
);
CREATE INDEX open_differences ON differences (partner, payee) WHERE NOT accepted;

-- The payees who were owed a payout at the last compile, and whom no file could carry.
CREATE TABLE unpayable (
  partner text COLLATE "C" NOT NULL,
  payee   text COLLATE "C" NOT NULL,
  reason  text NOT NULL,
  PRIMARY KEY (partner, payee)
);

-- The one place that says who is held. The subject is an earning's key or a payout's reference.
CREATE VIEW holds AS
SELECT partner, payee, reason, NULL::text COLLATE "C" AS subject FROM unpayable
UNION ALL
SELECT partner, payee, reason, key FROM differences WHERE NOT accepted
UNION ALL
SELECT partner, payee, 'a payout came back, and the bank details have not changed since', source
FROM credits WHERE payout IS NULL AND held_for IS NOT NULL AND NOT details_changed;

-- What is owed and in no payout: held, or carried forward.
CREATE VIEW open_money AS
SELECT partner, payee, currency, amount FROM earnings WHERE payout IS NULL
UNION ALL
SELECT partner, payee, currency, amount FROM credits WHERE payout IS NULL;

-- Batches that were too large to book unseen. The partner's next completed compile removes them.
CREATE TABLE stopped_batches (
  partner  text NOT NULL REFERENCES partners,
  digest   text NOT NULL,
  run_id   text NOT NULL,
  released boolean NOT NULL DEFAULT false,
  PRIMARY KEY (partner, digest)
);

-- The latest batch of each partner in shadow. Nothing that pays reads these tables.
CREATE TABLE shadow_batches (LIKE batches INCLUDING DEFAULTS, PRIMARY KEY (partner));
CREATE TABLE shadow_payouts (LIKE payouts INCLUDING DEFAULTS, PRIMARY KEY (reference));

-- What the last two shadow compiles left unpaid: a redo starts from the earlier one's.
CREATE TABLE shadow_carried (
  partner text COLLATE "C" NOT NULL,
  as_of   timestamptz NOT NULL,
  payee   text COLLATE "C" NOT NULL,
  amount  numeric NOT NULL,
  PRIMARY KEY (partner, as_of, payee)
);
