# yaml-language-server: $schema=../schema/pipeline.schema.json
#
# The nightly batch of a peer-recognition product, where colleagues thank each other in posts that
# carry points. Each of its three services has a Spanner database of its own.
name: nightly
zone: Asia/Tokyo
schedule: "0 1 * * *"
cutoff: "06:00"
tags: { team: data }

jobs:
  export_conductor:
    jobs:
      members_export:
        export: { database: members, exclude: [profiles.email] }
      posts_export:
        export: { database: posts, exclude: [drafts, comments.author_ip] }
      points_export: # in the PostgreSQL dialect
        export: { database: points }

  create_aggregate_data:
    needs: [export_conductor]
    timeout: 10m
    jobs:
      daily_activity:
        sql:
          file: sql/daily_activity.sql
          checks:
            unique: [member_id]
            minRows: 1
            noRows: [sql/points_balance.sql]
          publish: partition
      team_summary: # waits for daily_activity, whose table it reads
        sql:
          file: sql/team_summary.sql
          checks: { unique: [team], notNull: [team] }
      leaderboard:
        sql:
          file: sql/leaderboard.sql
          checks: { unique: [member_id], notNull: [member, points] }

  aggregation_conductor:
    needs: [create_aggregate_data]
    jobs:
      usage_report:
        http:
          method: POST
          url: "${reports.url}/usage?table={{ team_summary }}&day={{ business_date }}"
        notBefore: "03:00" # the service's quiet hour
        cutoff: "05:30"
      refresh_rankings:
        http:
          method: PUT
          url: "${rankings.url}/weekly"
          body: { table: "{{ leaderboard }}", asOf: "{{ as_of }}" }
