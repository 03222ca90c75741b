-- A product with its variants, and the id of its nearest alternative.
local shelf = require("shelf")

local FEW = 5

---@param args { product: string }
---@param db table
return function(args, db)
  local product = db.product.get(args.product)
  local variants = db.variant.list { product = product.id }
  for _, variant in ipairs(variants) do
    if variant.stock > 0 and variant.stock <= FEW then
      variant.badge = "Only " .. variant.stock .. " left"
    end
  end
  if #variants > 1 then
    product.items = variants
  elseif variants[1] then
    product.badge = variants[1].badge
  end
  local nearest = shelf.like(db, product, 1)[1]
  product.nearest = nearest and nearest.id
  return product
end
