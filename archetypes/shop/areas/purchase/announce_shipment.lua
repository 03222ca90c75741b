-- Tells the buyer that the parcel has left, whether staff or a connector said so.
local orders = require("orders")

---@param args { order: string }
---@param db table
return function(args, db)
  local order = db.order.get(args.order)
  orders.mail(db, order.email, "shipped", order)
  write_for(order.email)
  db.trail.notify { text = t("{order} is on its way.", { order = order.reference }), row = order }
end
