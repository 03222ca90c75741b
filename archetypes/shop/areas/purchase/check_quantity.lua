-- Refuses a quantity that the stock cannot meet.
local stock = require("stock")

---@param args { line: string, qty: integer }
---@param db table
return function(args, db)
  local line = db.cartLine.get(args.line)
  local variant = db.variant.get(line.variant)
  local left = stock.left(variant)
  local others = variant and stock.in_cart(db, variant) - line.qty or 0
  if args.qty > 0 and args.qty + others > left then
    local still = t("Your cart still has {count}.", { count = tostring(line.qty + others) })
    refuse("qty", stock.shortage(line.name, left) .. " " .. still)
  end
  return { from = line.qty, amount = variant and variant.price * args.qty or money(0) }
end
