-- Who was thanked most in the seven days up to the run's instant. It joins all three databases,
-- which agree with each other only because all were read at that instant.
SELECT
  RANK() OVER (ORDER BY SUM(x.points) DESC) AS place,
  m.member_id,
  m.display_name AS member,
  COUNT(*) AS thanks,
  SUM(x.points) AS points
FROM {{ posts.posts }} AS p
JOIN {{ points.transfers }} AS x ON x.post_id = p.post_id
JOIN {{ members.profiles }} AS m ON m.member_id = p.recipient_id
WHERE p.created_at > TIMESTAMP_SUB(@as_of, INTERVAL 7 DAY)
GROUP BY m.member_id, m.display_name
