-- What each member did on the day before the run.
WITH events AS (
  SELECT author_id AS member_id, 'post' AS kind, 0 AS points, created_at FROM {{ posts.posts }}
  UNION ALL
  SELECT author_id, 'comment', 0, created_at FROM {{ posts.comments }}
  UNION ALL
  SELECT sender_id, 'sent', points, created_at FROM {{ points.transfers }}
  UNION ALL
  SELECT recipient_id, 'received', points, created_at FROM {{ points.transfers }}
)
SELECT
  m.member_id,
  m.team_id,
  COUNTIF(e.kind = 'post') AS posts,
  COUNTIF(e.kind = 'comment') AS comments,
  SUM(IF(e.kind = 'sent', e.points, 0)) AS points_sent,
  SUM(IF(e.kind = 'received', e.points, 0)) AS points_received
FROM {{ members.profiles }} AS m
LEFT JOIN events AS e
  ON e.member_id = m.member_id
  AND DATE(e.created_at, 'Asia/Tokyo') = DATE_SUB(@business_date, INTERVAL 1 DAY)
GROUP BY m.member_id, m.team_id
