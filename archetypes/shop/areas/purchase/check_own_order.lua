-- Refuses to cancel an order that has left, or to send back one that has not.
local orders = require("orders")

---@param args { order: string, returning: boolean? }
---@param db table
return function(args, db)
  local order = db.order.get(args.order)
  if order.status == "cancelled" then
    refuse(order.reference .. " is cancelled already.")
  elseif args.returning and order.status == "placed" then
    refuse(order.reference .. " has not left yet, so you can cancel it instead.")
  elseif args.returning and order.returnAskedAt then
    refuse("You asked to return " .. order.reference .. " already, and we will write to you.")
  elseif not args.returning and order.status ~= "placed" then
    refuse(order.reference .. " has left, so it cannot be cancelled. You can ask to return it.")
  end
  local refund = orders.refundable(order)
  return { goods = orders.contents(db, order), refund = refund.minor > 0 and refund or nil }
end
