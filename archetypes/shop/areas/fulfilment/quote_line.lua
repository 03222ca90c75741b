-- What some units of a line cost the buyer, after the discount and with tax.
local describe_ending = require("describe_ending")
local orders = require("orders")

--- An order with no record of that for each line has its goods' share of the total.
local function paid_for(order, line)
  local share = order.subtotal.minor > 0 and line.price * line.qty / order.subtotal or 0
  return line.paid or (order.total - order.shipping - order.insurance) * share
end

---@param args { line: string, qty: integer, restock: boolean }
---@param db table
return function(args, db)
  local line = db.orderLine.get(args.line)
  local order = db.order.get(line.order)
  if orders.refundable(order).minor == 0 then
    refuse(t("There is nothing to refund on {order}.", { order = order.reference }))
  elseif args.qty > line.qty - line.refundedQty then
    refuse("qty", t("{count} of these can still be refunded.", { count = tostring(line.qty - line.refundedQty) }))
  end
  -- As a difference, so that the units' refunds add up to the line's.
  local paid = paid_for(order, line)
  local amount = paid * ((line.refundedQty + args.qty) / line.qty) - paid * (line.refundedQty / line.qty)
  amount = math.min(amount, orders.refundable(order))
  local step = order.paymentId and db.payment.get(order.paymentId).step
  amount = step and step * (amount.minor // step.minor) or amount
  local values = { count = tostring(args.qty), product = t(line.name) }
  local goods = args.restock and not order.restocked and t("For {count} × {product}, which go back in stock.", values)
    or t("For {count} × {product}.", values)
  local ending = describe_ending({ order = order.id, amount = amount }, db)
  return { amount = amount, summary = goods .. " " .. ending.summary }
end
