-- Products that could stand in for this one.
local recommend = require("recommend")

---@param args { product: string }
---@param db table
return function(args, db)
  return recommend.like(db, db.product.get(args.product), 4)
end
