-- Teas that are in stock; don't update this by hand.
SELECT p.* FROM business.product p
WHERE p.in_stock AND ($1::text IS NULL OR p.name ILIKE '%' || $1 || '%')
  AND ($2::numeric IS NULL OR p.price <= $2)
ORDER BY p.price LIMIT $3;
