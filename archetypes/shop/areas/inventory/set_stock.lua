-- Sets a count, along with any that share it.
local stock = require("stock")

---@param args { variant: string, count: integer }
---@param db table
return function(args, db)
  stock.set(db, args.variant, args.count)
end
