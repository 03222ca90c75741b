-- One order in full, with its bill as it was when it was placed.
local desk = require("desk")
local orders = require("orders")
local pricing = require("pricing")

---@param args { order: string }
---@param db table
return function(args, db)
  local order = desk.describe(db, db.order.get(args.order))
  local lines = orders.lines(db, order)
  for _, line in ipairs(lines) do
    line.name = line.name .. (line.sku and ", " .. line.sku or "")
  end
  table.insert(order.facts, 2, { label = t("Email"), value = order.email })
  for _, entry in ipairs(pricing.bill(order, lines)) do
    table.insert(order.facts, entry)
  end
  return order
end
