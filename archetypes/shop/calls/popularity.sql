-- Products by units sold and by what visitors said of them. Only the totals leave this query.
SELECT product, sum(points) AS score
FROM (
  SELECT product, 2 * qty AS points FROM orderLine
  UNION ALL
  SELECT product, CASE reaction WHEN 'like' THEN 1 ELSE -1 END FROM reaction
) AS votes
GROUP BY product
HAVING sum(points) > 0
ORDER BY score DESC, product
LIMIT 16
