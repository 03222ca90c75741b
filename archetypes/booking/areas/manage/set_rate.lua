-- Sets a room's usual rate, or with dates the exact rate of those nights. Bookings keep their price.
local nights = require("nights")

---@param args { room: string, rate: table, dates: table? }
---@param db table
return function(args, db)
  if not args.dates then
    db.room.update { id = args.room, rate = args.rate }
    return
  end
  for _, date in ipairs(nights.of(args.dates)) do
    db.specialRate.upsert { room = args.room, date = date, rate = args.rate }
  end
end
