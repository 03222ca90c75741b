-- Takes rooms off sale.
local nights = require("nights")

---@param args { closing: { rooms: string[], name: string }, dates: table, reason: string? }
---@param db table
return function(args, db)
  local block = db.block.insert {
    name = args.closing.name .. ", " .. display(args.dates), dates = args.dates, reason = args.reason,
  }
  for _, room in ipairs(args.closing.rooms) do
    nights.take(db, room, args.dates, block.id)
  end
  return block
end
