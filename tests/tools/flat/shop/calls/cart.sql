SELECT c.id, c.product_id, c.qty FROM business.cart_line c WHERE c.visitor_id = $1
