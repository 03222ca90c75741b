-- Gathers products to recommend: each once, in stock, and no more than there is room for.
local stock = require("stock")

local recommend = {}

---@param room integer
---@param except string?  the id of a product to leave out
---@return table[] products, fun(candidates: table[]) offer
function recommend.new(room, except)
  local products, seen = {}, { [except or ""] = true }
  local function offer(candidates)
    for _, product in ipairs(candidates) do
      if #products < room and not seen[product.id] and product.listed ~= false and stock.has_any(product) then
        seen[product.id] = true
        table.insert(products, product)
      end
    end
  end
  return products, offer
end

--- The products most like this one: of its kind first, then of its category.
---@param db table
---@param product table
---@param room integer
---@return table[]
function recommend.like(db, product, room)
  local products, offer = recommend.new(room, product.id)
  local kind = (product.tags or {})[1]
  if kind then
    offer(db.product.list { category = product.category, tags = kind, limit = 2 * room + 1 })
  end
  if #products < room then
    offer(db.product.list { category = product.category, limit = 2 * room + 1 })
  end
  return products
end

return recommend
