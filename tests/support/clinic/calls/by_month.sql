SELECT strftime('%Y-%m', day) AS month, count(*) AS appointments
FROM appointment GROUP BY month ORDER BY month
