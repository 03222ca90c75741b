INSERT INTO business.cart_line (visitor_id, product_id, qty) VALUES ($1, $2, $3)
