-- How much each team took part on the day before the run.
SELECT
  t.name AS team,
  COUNT(*) AS members,
  COUNTIF(a.posts + a.comments > 0) AS active_members,
  SUM(a.posts) AS posts,
  SUM(a.points_received) AS points_received
FROM {{ daily_activity }} AS a
LEFT JOIN {{ members.teams }} AS t ON t.team_id = a.team_id
GROUP BY t.name
