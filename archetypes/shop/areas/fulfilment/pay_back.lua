-- Refunds some or all of an order. One that is refunded in full before it leaves is cancelled.
local orders = require("orders")

---@param args { order: string, amount: Money, restock: boolean }
---@param db table
return function(args, db)
  local order = db.order.get(args.order)
  local ends = orders.ended_by(order, args.amount)
  order = orders.refund(db, order, args.amount)
  if args.restock then
    orders.restock(db, order)
  end
  if ends then
    orders.mail(db, order.email, "cancelled", orders.cancel(db, order))
  end
  return { amount = args.amount, cancelled = ends }
end
