-- A product, what goes with it, and what they cost together.
local recommend = require("recommend")

---@param args { product: string }
---@param db table
return function(args, db)
  local product = db.product.get(args.product)
  local set, offer = recommend.new(6)
  offer { product }
  for _, id in ipairs(product.goesWith or {}) do
    offer { db.product.get(id) }
  end
  local total = money(0)
  for _, member in ipairs(set) do
    total = total + (member.price or money(0))
  end
  return { items = set, facts = { { label = t("Together, from"), value = total } } }
end
