-- The most popular products. A new shop has no sales yet, so its featured ones fill the gaps.
local recommend = require("recommend")

local ROOM = 8

---@param args { scores: { product: string }[] }
---@param db table
return function(args, db)
  local products, offer = recommend.new(ROOM)
  for _, score in ipairs(args.scores) do
    offer { db.product.get(score.product) }
  end
  offer(db.product.list { featured = true, limit = 2 * ROOM })
  if #products < ROOM then
    offer(db.product.list { limit = 2 * ROOM })
  end
  return products
end
