-- Products that could stand in for this one.
local shelf = require("shelf")

---@param args { product: string }
---@param db table
return function(args, db)
  return shelf.like(db, db.product.get(args.product), 4)
end
