# yaml-language-server: $schema=../schema/pipeline.schema.json
# Pays the merchants in the US for the rewards that members have redeemed. See docs/payouts.md.
name: payouts-us
zone: America/New_York
calendar: fed
schedule: "0 8 * * 1-5"
cutoff: "14:00" # keep it well before your bank's own
tags: { team: payments }

jobs:
  merchants_export: # it holds bank details, so it gets no views
    export: { database: merchants, publish: false }
  book:
    compile: { partner: us_bank, earnings: sql/payout_earnings.sql, payees: sql/payout_payees.sql }
  build:
    needs: [book]
    file: { partner: us_bank }
  deliver:
    needs: [build]
    send: { partner: us_bank }
