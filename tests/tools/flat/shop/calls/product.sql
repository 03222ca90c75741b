SELECT * FROM business.product WHERE id = $1
