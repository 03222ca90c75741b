SELECT * FROM business.order WHERE visitor_id = $1 AND now() - interval '90 days' < now()
