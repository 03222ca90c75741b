-- Refunds some units of a line, and puts only those back in stock.
local pay_back = require("pay_back")
local stock = require("stock")

---@param args { line: string, qty: integer, restock: boolean, amount: Money }
---@param db table
return function(args, db)
  local line = db.orderLine.get(args.line)
  local restocked = args.restock and not db.order.get(line.order).restocked and args.qty or 0
  stock.adjust(db, line.variant, restocked)
  db.orderLine.update { id = line.id, refundedQty = line.refundedQty + args.qty, restockedQty = line.restockedQty + restocked }
  return args.amount.minor > 0 and pay_back({ order = line.order, amount = args.amount }, db) or { amount = args.amount }
end
