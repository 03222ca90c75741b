-- The rates that a new one would replace, and the dated ones that would still stand in its way.
local stays = require("stays")
local words = require("words")

---@param args { room: string, dates: table? }
---@param db table
return function(args, db)
  local room = db.room.get(args.room)
  local figures = { { label = "Usual rate now", value = room.rate } }
  if args.dates then
    for _, line in ipairs(stays.quote(db, room, args.dates).lines) do
      table.insert(figures, { label = "Replaces", value = line.label })
    end
    return figures
  end
  local dated = db.specialRate.count { room = room.id, date = { gte = db.today } }
  if dated > 0 then
    table.insert(figures, { label = "Not changed", value = words.count(dated, "night") .. " with a special rate" })
  end
  return figures
end
