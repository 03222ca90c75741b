-- Cancels an order, and pays back whatever was paid.
local orders = require("orders")

---@param args { order: string, restock: boolean, reason: string? }
---@param db table
return function(args, db)
  local order = orders.cancel(db, db.order.get(args.order))
  if args.restock then
    orders.restock(db, order)
  end
  local owed = orders.refundable(order)
  if owed.minor > 0 then
    order = orders.refund(db, order, owed)
  end
  orders.mail(db, order.email, "cancelled", order, { reason = args.reason })
  order.toHandBack = not order.paymentId and owed.minor > 0 and owed or nil
  return order
end
