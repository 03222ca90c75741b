-- A hold's name, in the visitor's language.
local words = require("words")

---@param args { hold: string }
---@param db table
return function(args, db)
  local hold = db.hold.get(args.hold)
  return hold and { name = words.hold(db, hold) }
end
