-- The one place that knows how stock is counted and taken.
local stock = {}

--- How many can be sold now. A variant that was withdrawn is nil.
---@param variant table?
---@return integer
function stock.left(variant)
  return variant and variant.stock or 0
end

--- Takes units with a negative change, and gives them back with a positive one.
---@param db table
---@param id string
---@param change integer
function stock.adjust(db, id, change)
  local variant = db.variant.get(id)
  if variant then
    db.variant.update { id = id, stock = variant.stock + change }
  end
end

---@param name string
---@param left integer?
---@return string
function stock.shortage(name, left)
  if (left or 0) == 0 then
    return name .. " is sold out."
  end
  return ("We have only %d of %s in stock."):format(left, name)
end

return stock
