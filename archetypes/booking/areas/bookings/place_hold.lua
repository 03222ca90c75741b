-- Keeps a room for a while. A visitor has one hold, so a new one ends the last.
local house = require("house")
local nights = require("nights")
local stays = require("stays")

---@param args { quote: table }
---@param db table
return function(args, db)
  local stay = args.quote.stay
  stays.end_hold(db)
  local hold = db.hold.insert {
    name = args.quote.words, room = stay.room, dates = stay.dates, guests = stay.guests,
    ["until"] = add_minutes(db.now, house.HOLD_MINUTES),
  }
  nights.take(db, stay.room, stay.dates, hold.id, hold["until"])
  return hold
end
