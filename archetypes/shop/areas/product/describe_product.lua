-- A product with its variants, and the id of its nearest alternative.
local recommend = require("recommend")
local stock = require("stock")

local FEW = 5

---@param args { product: string, variant: string?, color: any }
---@param db table
return function(args, db)
  local product = db.product.get(args.product)
  local variants = db.variant.list { product = product.id }
  local picture
  for _, variant in ipairs(variants) do
    local left = stock.left(variant)
    if left > 0 and left <= FEW then
      variant.badge = t("Only {count} left", { count = left })
    elseif stock.on_backorder(variant) then
      variant.badge, variant.onBackOrder = t("On back order"), true
    end
        if variant.id == args.variant then
      product.price, product.compareAt = variant.price, variant.compareAt
    end
    if variant.id == args.variant or (not args.variant and args.color and variant.color == args.color) then
      picture = picture or variant.image
    end
end
  if picture then
    product.image, product.images = picture, { product.image or picture, table.unpack(product.images or {}) }
  end
  if #variants > 1 then
    product.items = variants
  elseif variants[1] then
    for _, field in ipairs { "badge", "sku", "barcode", "onBackOrder" } do
      product[field] = variants[1][field]
    end
  elseif product.soldAt then
    product.facts = { { label = t("Sold at"), value = product.soldAt } }
  else
    product.items = {}
    for _, id in ipairs(product.goesWith or {}) do
      product.items[#product.items + 1] = db.product.get(id)
    end
  end
  local nearest = recommend.like(db, product, 1)[1]
  product.nearest = nearest and nearest.id
  return product
end
