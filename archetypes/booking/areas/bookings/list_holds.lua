-- The visitor's hold, unless it has run out.
local words = require("words")

---@param db table
return function(_, db)
  local holds = db.hold.list { ["until"] = { gt = db.now } }
  for _, hold in ipairs(holds) do
    hold.title = words.hold(db, hold)
  end
  return holds
end
