# yaml-language-server: $schema=../schema/pipeline.schema.json
# Fetches what the five banks have said, and acts on their silence. It has no calendar, because
# their business days differ. A bank that is down holds up none of the others.
name: bank-replies
zone: UTC
schedule: "*/15 * * * *"
catchUp: latest
retry: { attempts: 3 } # the next poll is soon
tags: { team: payments }

jobs:
  us: { receive: { partner: us_bank } }
  canada: { receive: { partner: ca_bank } }
  europe: { receive: { partner: eu_bank } }
  brazil: { receive: { partner: br_bank } }
  australia: { receive: { partner: au_bank } }
