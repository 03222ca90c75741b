-- The one place that knows how stock is counted and taken.
local stock = {}

--- The ids of the variants that share this one's count, with its own. Each holds a copy of it.
---@param db table
---@param variant table
---@return string[]
local function pool_of(db, variant)
  if not variant.stockPool then
    return { variant.id }
  end
  local ids = {}
  for _, member in ipairs(db.variant.list { product = variant.product, stockPool = variant.stockPool }) do
    table.insert(ids, member.id)
  end
  return ids
end

--- How many can be sold now. A variant that was withdrawn is nil.
---@param variant table?
---@return integer
function stock.left(variant)
  if not variant then
    return 0
  end
  return (variant.untracked or variant.backorder) and math.maxinteger or math.max(variant.stock, 0)
end

---@param variant table
---@return boolean
function stock.on_backorder(variant)
  return variant.backorder and not variant.untracked and variant.stock <= 0
end

---@param product table
---@return boolean?
function stock.has_any(product)
  return (product.mostInStock or 0) > 0 or product.untracked or product.backorder
end

--- How many units of this variant's count the visitor's cart holds.
---@param db table
---@param variant table
---@return integer
function stock.in_cart(db, variant)
  return db.cartLine.sum { field = "qty", variant = pool_of(db, variant) }
end

--- Starts counting a variant that was untracked.
---@param db table
---@param id string
---@param count integer
function stock.set(db, id, count)
  for _, member in ipairs(pool_of(db, db.variant.get(id))) do
    db.variant.update { id = member, stock = count, untracked = false }
  end
end

--- Takes units with a negative change, and gives them back with a positive one.
---@param db table
---@param id string
---@param change integer
function stock.adjust(db, id, change)
  local variant = db.variant.get(id)
  if variant and not variant.untracked then
    stock.set(db, id, variant.stock + change)
  end
end

---@param name string  as it is stored
---@param left integer?
---@return string
function stock.shortage(name, left)
  if (left or 0) == 0 then
    return t("{product} is sold out.", { product = t(name) })
  end
  return t("We have only {count} of {product} in stock.", { count = tostring(left), product = t(name) })
end

return stock
