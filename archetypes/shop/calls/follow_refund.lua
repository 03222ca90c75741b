-- Brings an order into line with an online refund, which was made or has failed.
local orders = require("orders")

---@param args { refund: string }
---@param db table
return function(args, db)
  local refund = db.refund.get(args.refund)
  local order = orders.count_refunds(db, db.order.get(db.payment.get(refund.payment).about))
  if refund.status == "done" then
    orders.mail(db, order.email, "refunded", order, { amount = refund.amount })
  end
end
