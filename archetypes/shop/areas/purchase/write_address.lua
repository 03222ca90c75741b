-- An address on one line, for a confirmation.
local addresses = require("addresses")

---@param args table  the fields of an address
---@param db table
return function(args, db)
  return table.concat(addresses.lines(db, args), ", ")
end
