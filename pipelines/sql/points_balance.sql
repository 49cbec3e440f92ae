-- Every point that one member sent, another received. A row here stops the table from being published.
SELECT sent, received
FROM (SELECT SUM(points_sent) AS sent, SUM(points_received) AS received FROM {{ daily_activity }})
WHERE sent != received
