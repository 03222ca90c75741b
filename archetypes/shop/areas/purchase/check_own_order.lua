-- Refuses to cancel an order that has left, or to send back one that has not.
local orders = require("orders")

---@param args { order: string, returning: boolean? }
---@param db table
return function(args, db)
  local order = db.order.get(args.order)
  local values = { order = order.reference }
  if order.status == "cancelled" then
    refuse(t("{order} is cancelled already.", values))
  elseif args.returning and order.status == "placed" then
    refuse(t("{order} has not left yet, so you can cancel it instead.", values))
  elseif args.returning and order.returnAskedAt then
    refuse(t("You asked to return {order} already, and we will write to you.", values))
  elseif not args.returning and order.status ~= "placed" then
    refuse(t("{order} has left, so it cannot be cancelled. You can ask to return it.", values))
  end
  local refund = orders.refundable(order)
  return { goods = orders.contents(db, order), refund = refund.minor > 0 and refund or nil }
end
