-- One room, priced for the dates if there are any.
local stays = require("stays")
local words = require("words")

---@param args { room: string, dates: table? }
---@param db table
return function(args, db)
  if args.dates then
    stays.check_dates(db, args.dates)
  end
  local room = stays.priced(db, db.room.get(args.room), args.dates)
  room.facts = {
    { label = "Sleeps", value = room.sleeps },
    { label = "Beds", value = room.bed },
    { label = "Has", value = room.features },
  }
  if args.dates then
    table.insert(room.facts, { label = "Price for", value = display(args.dates) .. ", " .. words.nights(args.dates) })
  end
  return room
end
