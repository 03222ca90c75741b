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
    refuse("qty", stock.shortage(line.name, left) .. (" Your cart still has %d."):format(line.qty + others))
  end
  return { from = line.qty, amount = variant and variant.price * args.qty or money(0) }
end
