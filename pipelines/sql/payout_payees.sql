-- Where each merchant is paid in this currency. A bank's format reads only its own columns.
SELECT
  m.merchant_id AS payee,
  m.legal_name AS name,
  a.account_number,                        -- all but Europe
  a.routing_number,                        -- US
  a.institution_number, a.transit_number,  -- Canada
  a.iban,                                  -- Europe
  a.bank_code, a.branch, m.tax_id,         -- Brazil
  a.bsb                                    -- Australia
FROM {{ merchants.merchants }} AS m
JOIN {{ merchants.bank_accounts }} AS a ON a.merchant_id = m.merchant_id
WHERE a.currency = @currency
