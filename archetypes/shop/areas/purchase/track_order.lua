-- The timeline of the order asked about, or else of the latest. `toPay` is its payment, while the
-- buyer can still make it.
local addresses = require("addresses")
local orders = require("orders")
local pricing = require("pricing")

---@param args { order: string? }
---@param db table
return function(args, db)
  local order = db.order.get(args.order) or db.order.list { order = "-number", limit = 1 }[1]
  if not order then
    return nil
  end

  order.facts = pricing.bill(order, orders.lines(db, order))
  table.insert(order.facts, { label = t("Payment"), value = orders.standing(order) })
  order.unsent = order.status == "placed"
  order.returnable = not order.unsent and order.status ~= "cancelled" and not order.returnAskedAt
  order.events = { { title = t("Placed"), when = order.placedAt } }
  local function happens(event)
    table.insert(order.events, event)
  end
  if order.paymentId and (order.payment == "paid" or order.status ~= "cancelled") then
    happens { title = t("Paid"), when = order.paidAt, done = order.payment == "paid" }
  end
  if order.status == "cancelled" then
    happens { title = t("Cancelled") }
  else
    order.toPay = order.payment == "awaited" and order.paymentId or nil
    happens {
      title = t("Shipped"),
      when = order.shippedAt,
      text = order.tracking and t("Tracking: {tracking}", { tracking = order.tracking }),
      done = order.status ~= "placed",
    }
    happens {
      title = order.status == "delivered" and t("Delivered") or t("Expected"),
      when = order.deliveredAt or order.expectedOn,
      text = table.concat(addresses.lines(db, order), ", ", 1, 2),
      done = order.status == "delivered",
    }
  end
  if not order.paymentId and order.paidAt then
    happens { title = t("Paid"), when = order.paidAt }
  end
  if order.returnAskedAt then
    happens { title = t("Return asked for"), when = order.returnAskedAt }
  end
  if order.refunded > money(0) then
    happens { title = t("Refunded"), text = display(order.refunded) }
  end
  if order.refunding > money(0) then
    happens { title = t("Refund under way"), text = display(order.refunding), done = false }
  end
  if order.status == "cancelled" and orders.refundable(order) > money(0) then
    happens { title = t("Still to be paid back"), text = display(orders.refundable(order)), done = false }
  end
  return order
end
