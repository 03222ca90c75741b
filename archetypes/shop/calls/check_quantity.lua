-- Refuses a quantity that the stock cannot meet.
local stock = require("stock")

---@param args { line: string, qty: integer }
---@param db table
return function(args, db)
  local line = db.cartLine.get(args.line)
  local variant = db.variant.get(line.variant) or { stock = 0, price = money(0) }
  if args.qty > variant.stock then
    refuse("qty", stock.shortage(line.name, variant.stock) .. (" Your cart still has %d."):format(line.qty))
  end
  return { from = line.qty, amount = variant.price * args.qty }
end
