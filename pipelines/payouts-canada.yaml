# yaml-language-server: $schema=../schema/pipeline.schema.json
# Pays the merchants in Canada for the rewards that members have redeemed. See docs/payouts.md.
name: payouts-canada
zone: America/Toronto
calendar: payments-canada
schedule: "0 8 * * 1-5"
cutoff: "14:00" # keep it well before your bank's own
tags: { team: payments }

jobs:
  merchants_export: # it holds bank details, so it gets no views
    export: { database: merchants, publish: false }
  book:
    compile: { partner: ca_bank, earnings: sql/payout_earnings.sql, payees: sql/payout_payees.sql }
  build:
    needs: [book]
    file: { partner: ca_bank }
  deliver:
    needs: [build]
    send: { partner: ca_bank }
