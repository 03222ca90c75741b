-- What to say when there is not enough of something.
local stock = {}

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
