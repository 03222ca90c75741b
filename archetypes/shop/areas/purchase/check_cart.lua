-- Refuses a cart that is empty, or that holds more than is in stock.
local stock = require("stock")

---@param db table
return function(_, db)
  local lines = db.cartLine.list {}
  if #lines == 0 then
    refuse(nil, t("Your cart is empty, so there is nothing to check out yet."))
  end
  for _, line in ipairs(lines) do
    local variant = db.variant.get(line.variant)
    local left = stock.left(variant)
    if not variant or stock.in_cart(db, variant) > left then
      refuse(nil, stock.shortage(line.name, left) .. " " .. t("Please change your cart, then check out again."))
    end
  end
  return #lines
end
