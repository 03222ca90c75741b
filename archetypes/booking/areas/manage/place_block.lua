-- Takes rooms off sale.
local nights = require("nights")

---@param args { closing: { rooms: string[], name: string, storedName: string }, dates: table, reason: string? }
---@param db table
return function(args, db)
  local shown = args.closing.name .. ", " .. display(args.dates)
  -- The stored name's dates are not written the visitor's way.
  write_for("staff")
  local block = db.block.insert {
    name = args.closing.storedName .. ", " .. display(args.dates), dates = args.dates, reason = args.reason,
  }
  for _, room in ipairs(args.closing.rooms) do
    nights.take(db, room, args.dates, block.id)
  end
  block.name, block.title = shown, shown
  return block
end
