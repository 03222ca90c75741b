-- Refuses what cannot be done to an order now, and gives the figures for the confirmation.
local desk = require("desk")
local orders = require("orders")

---@param args { order: string, action: string, amount: Money? }
---@param db table
return function(args, db)
  local order = db.order.get(args.order)
  local reason = desk.against[args.action](order)
  if reason then
    refuse(nil, desk.explain(order, reason))
  end
  local most = orders.refundable(order)
  if args.amount and (args.amount > most or args.amount.minor == 0) then
    refuse("amount", t("You can refund up to {amount} of {order}.", { amount = most, order = order.reference }))
  end
  local step = args.amount and order.paymentId and db.payment.get(order.paymentId).step
  if step and args.amount.minor % step.minor ~= 0 then
    refuse("amount", t("Stripe refunds only multiples of {amount}.", { amount = step }))
  end
  desk.describe(db, order)
  table.insert(order.facts, 1, { label = t("To"), value = order.subtitle })
  return { figures = order.facts, amount = args.amount or most }
end
