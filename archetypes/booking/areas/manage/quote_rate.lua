-- The rates that a new one would replace, and the dated ones that would still stand in its way.
local stays = require("stays")

---@param args { room: string, dates: table? }
---@param db table
return function(args, db)
  local room = db.room.get(args.room)
  local figures = { { label = t("Usual rate now"), value = room.rate } }
  if args.dates then
    for _, line in ipairs(stays.quote(db, room, args.dates).lines) do
      table.insert(figures, { label = t("Replaces"), value = line.label })
    end
    return figures
  end
  local dated = db.specialRate.count { room = room.id, date = { gte = db.today } }
  if dated > 0 then
    local kept = t("{number} {count, plural, one {night} other {nights}} with a special rate",
      { count = dated, number = tostring(dated) })
    table.insert(figures, { label = t("Not changed"), value = kept })
  end
  return figures
end
