-- Brings an order into line with its online payment, and with that payment's refunds and disputes.
-- It reads how they stand now, so the order in which they happened does not matter.
local orders = require("orders")

local function why_lapsed(payment)
  local causes = {
    unpaid = t("The payment did not reach us in time."),
    declined = t("The payment did not go through."),
    unavailable = t("We could not take the payment online, and nothing was charged. We are sorry."),
  }
  return causes[payment.cause or "unpaid"]
end

local function lapse(db, order, payment)
  write_for(order.email)
  local reason = why_lapsed(payment)
  local news = t("{order} is cancelled.", { order = order.reference }) .. " " .. reason
  order = orders.restock(db, orders.cancel(db, order))
  orders.mail(db, order.email, "cancelled", order, { reason = reason })
  db.trail.notify { text = news, row = order }
end

--- Copies the payment's figures to the order, and tells the buyer how their refunds have moved.
local function recount(db, was, payment)
  local order = db.order.update {
    id = was.id, payment = "paid", paidAt = payment.paidAt,
    refunded = db.refund.sum { field = "amount", payment = payment.id, status = "done" },
    refunding = db.refund.sum { field = "amount", payment = payment.id, status = { "new", "pending" } },
    disputed = payment.disputed, chargedBack = payment.chargedBack,
  }
  local failed = was.refunded + was.refunding - order.refunded - order.refunding
  if failed > money(0) then
    orders.mail(db, order.email, "refund_failed", order, { amount = failed })
  end
  if order.refunded > was.refunded then
    orders.mail(db, order.email, "refunded", order, { amount = order.refunded - was.refunded })
  end
  return order
end

local function close(db, order)
  orders.restock(db, orders.cancel(db, order))
  order = db.order.update { id = order.id, closedByRefund = true }
  orders.mail(db, order.email, "cancelled", order)
  orders.mail(db, "staff", "staff_cancelled", order)
  write_for(order.email)
  db.trail.notify { text = t("{order} is refunded and cancelled.", { order = order.reference }), row = order }
end

local function reopen(db, order)
  order = orders.reopen(db, order)
  orders.mail(db, order.email, "reopened", order)
  orders.mail(db, "staff", "reopened", order)
end

local function release(db, order)
  orders.mail(db, order.email, "paid", order)
  orders.mail(db, "staff", "arrived", order)
  write_for(order.email)
  db.trail.notify { text = t("{order} is paid. Thank you.", { order = order.reference }), row = order }
end

---@param args { payment: string?, refund: string? }  one or the other
---@param db table
return function(args, db)
  local payment = db.payment.get(args.payment or db.refund.get(args.refund).payment)
  local order = db.order.get(payment.about)
  if payment.status == "lapsed" and order.status == "placed" then
    return lapse(db, order, payment)
  elseif payment.status ~= "paid" then
    return
  end

  local just_paid = order.payment == "awaited"
  order = recount(db, order, payment)
  if order.status == "placed" and order.refunded == order.total then
    close(db, order)
  elseif order.closedByRefund and order.refunded < order.total then
    reopen(db, order)
  elseif just_paid and order.status ~= "cancelled" then
    release(db, order)
  elseif just_paid and orders.refundable(order) > money(0) then
    -- Its goods went back on sale before the money came.
    orders.refund(db, order, orders.refundable(order))
  end
end
