-- A merchant earns a reward's price when a member redeems it. A refund is an earning of its own,
-- because one that is booked must never change. Each region pays in its own currency.
SELECT
  CONCAT('redemption-', CAST(redemption_id AS STRING)) AS key,
  merchant_id AS payee,
  currency,
  price_minor AS amount_minor,
  redeemed_at AS earned_at
FROM {{ merchants.redemptions }}
WHERE currency = @currency AND redeemed_at >= @since
UNION ALL
SELECT
  CONCAT('refund-', CAST(redemption_id AS STRING)),
  merchant_id,
  currency,
  -price_minor,
  refunded_at
FROM {{ merchants.redemptions }}
WHERE currency = @currency AND refunded_at >= @since
