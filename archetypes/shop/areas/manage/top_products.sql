SELECT coalesce(product.name, 'Removed') AS product, sum(sold.qty) AS units
FROM sold LEFT JOIN product ON product.id = sold.product
WHERE sold.day >= :first AND sold.day < :end
GROUP BY sold.product, product.name ORDER BY units DESC, product.name LIMIT 10
