-- Refunds some or all of an order. One that is refunded in full before it leaves is cancelled.
local orders = require("orders")

---@param args { order: string, amount: Money, restock: boolean }
---@param db table
return function(args, db)
  local order = orders.refund(db, db.order.get(args.order), args.amount)
  if args.restock then
    orders.restock(db, order)
  end
  if order.status == "placed" and order.refunded == order.total then
    orders.cancel(db, order)
  end
  return { amount = args.amount }
end
