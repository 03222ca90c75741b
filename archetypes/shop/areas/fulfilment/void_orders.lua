-- Cancels several orders for staff, and puts their goods back in stock.
local cancel_order = require("call_off_order")

---@param args { orders: string[], words: string }
---@param db table
return function(args, db)
  for _, order in ipairs(args.orders) do
    cancel_order({ order = order, restock = true }, db)
  end
  return { words = args.words }
end
