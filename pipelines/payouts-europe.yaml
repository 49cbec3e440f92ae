# yaml-language-server: $schema=../schema/pipeline.schema.json
# Pays the merchants in the euro area for the rewards that members have redeemed. See docs/payouts.md.
name: payouts-europe
zone: Europe/Berlin
calendar: target2
schedule: "0 8 * * 1-5"
cutoff: "12:00" # keep it well before your bank's own
tags: { team: payments }

jobs:
  merchants_export: # it holds bank details, so it gets no views
    export: { database: merchants, publish: false }
  book:
    compile: { partner: eu_bank, earnings: sql/payout_earnings.sql, payees: sql/payout_payees.sql }
  build:
    needs: [book]
    file: { partner: eu_bank }
  deliver:
    needs: [build]
    send: { partner: eu_bank }
