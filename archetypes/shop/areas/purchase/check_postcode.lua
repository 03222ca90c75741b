-- Refuses a postcode that the country would not write.
local addresses = require("addresses")

---@param args { postcode: string?, country: string }
---@param db table
return function(args, db)
  addresses.check(db, args)
  return true
end
