-- Refuses a cart that is empty, or that holds more than is in stock.
local pricing = require("pricing")
local stock = require("stock")

---@param db table
return function(_, db)
  local lines = pricing.quote(db, {}).lines
  if #lines == 0 then
    refuse(nil, "Your cart is empty, so there is nothing to check out yet.")
  end
  for _, line in ipairs(lines) do
    if line.qty > (line.stock or 0) then
      refuse(nil, stock.shortage(line.name, line.stock) .. " Please change your cart, then check out again.")
    end
  end
  return #lines
end
