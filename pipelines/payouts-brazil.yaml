# yaml-language-server: $schema=../schema/pipeline.schema.json
# Pays the merchants in Brazil for the rewards that members have redeemed. See docs/payouts.md.
name: payouts-brazil
zone: America/Sao_Paulo
calendar: brazil
schedule: "0 8 * * 1-5"
cutoff: "14:00" # keep it well before your bank's own
tags: { team: payments }

jobs:
  merchants_export: # it holds bank details, so it gets no views
    export: { database: merchants, publish: false }
  book:
    compile: { partner: br_bank, earnings: sql/payout_earnings.sql, payees: sql/payout_payees.sql }
  build:
    needs: [book]
    file: { partner: br_bank }
  deliver:
    needs: [build]
    send: { partner: br_bank }
