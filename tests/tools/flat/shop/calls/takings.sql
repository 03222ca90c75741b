SELECT count(*)::int AS order_count, sum(total) AS sum FROM business."order"
