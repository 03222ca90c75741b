-- An order's goods, each with what is left of it to refund.
local orders = require("orders")

---@param args { order: string }
---@param db table
return function(args, db)
  local order = db.order.get(args.order)
  local lines = orders.lines(db, order)
  for _, line in ipairs(lines) do
    line.subtitle = line.qty .. " × " .. line.price
    if line.refundedQty > 0 then
      line.subtitle = t("{goods}, {count} refunded", { goods = line.subtitle, count = tostring(line.refundedQty) })
    end
    line._unverified = nil
    line.facts, line._refundable = {}, line.refundedQty < line.qty and orders.refundable(order).minor > 0
  end
  return lines
end
