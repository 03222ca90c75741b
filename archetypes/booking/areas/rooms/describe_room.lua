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
  local features = {}
  for place, feature in ipairs(room.features or {}) do
    features[place] = t(feature)
  end
  room.facts = {
    { label = t("Sleeps"), value = room.sleeps },
    { label = t("Beds"), value = t(room.bed) },
    { label = t("Has"), value = features },
  }
  if args.dates then
    table.insert(room.facts, { label = t("Price for"), value = display(args.dates) .. ", " .. words.nights(args.dates) })
  end
  return room
end
