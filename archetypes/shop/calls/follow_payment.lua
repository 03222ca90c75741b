-- Brings an order into line with its online payment, which was made or has lapsed.
local orders = require("orders")

local function paid(db, order, payment)
  order = db.order.update { id = order.id, payment = "paid", paidAt = payment.paidAt }
  if order.status == "cancelled" then
    -- Its goods went back on sale before the money came.
    orders.refund(db, order, orders.refundable(order))
    return
  end
  orders.mail(db, order.email, "paid", order)
  orders.mail(db, "staff", "arrived", order)
  db.trail.notify { text = order.reference .. " is paid. Thank you.", row = order }
end

local function lapsed(db, order)
  order = orders.cancel(db, order)
  orders.restock(db, order)
  orders.mail(db, order.email, "cancelled", order, { reason = "The payment did not reach us in time." })
  db.trail.notify { text = order.reference .. " was not paid, and is cancelled.", row = order }
end

---@param args { payment: string }
---@param db table
return function(args, db)
  local payment = db.payment.get(args.payment)
  local order = db.order.get(payment.about)
  if order.payment == "awaited" and payment.status == "paid" then
    paid(db, order, payment)
  elseif order.status == "placed" and payment.status == "lapsed" then
    lapsed(db, order)
  end
end
