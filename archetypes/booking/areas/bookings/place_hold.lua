-- Keeps a room for a while. A visitor has one hold, so a new one ends the last.
local house = require("house")
local nights = require("nights")
local stays = require("stays")

local function counted(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

---As `words.stay`, but not in the visitor's language.
local function stored_name(room_name, stay)
  write_for("staff")
  local dates = display(stay.dates)
  write_for()
  local length = days_between(stay.dates.from, stay.dates.to)
  return ("%s, %s (%s), %s"):format(room_name, dates, counted(length, "night"), counted(stay.guests, "guest"))
end

---@param args { quote: table }
---@param db table
return function(args, db)
  local stay = args.quote.stay
  stays.end_hold(db)
  local hold = db.hold.insert {
    name = stored_name(args.quote.roomName, stay), room = stay.room, dates = stay.dates, guests = stay.guests,
    ["until"] = add_minutes(db.now, house.HOLD_MINUTES),
  }
  nights.take(db, stay.room, stay.dates, hold.id, hold["until"])
  hold.title = args.quote.words
  return hold
end
