-- Tells staff what a buyer has done to an order.
local orders = require("orders")

---@param args { order: string, what: string, words: string? }
---@param db table
return function(args, db)
  orders.mail(db, "staff", "buyer_changed", db.order.get(args.order), { what = args.what, words = args.words })
end
