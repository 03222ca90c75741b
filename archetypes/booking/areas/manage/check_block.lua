-- The rooms that a block would close. Refuses nights that someone has.
local nights = require("nights")

---@param args { room: string?, dates: table }
---@param db table
return function(args, db)
  local rooms = db.room.list { id = args.room }
  local ids = {}
  for _, room in ipairs(rooms) do
    local taken = nights.taken(db, room.id, args.dates)
    for _, date in ipairs(nights.of(args.dates)) do
      if taken[date] then
        refuse("dates", t("The {room} is booked, held or blocked on the night of {date}.",
          { room = t(room.name), date = display(date) }))
      end
    end
    table.insert(ids, room.id)
  end
  if args.room then
    return { rooms = ids, name = t(rooms[1].name), storedName = rooms[1].name }
  end
  return { rooms = ids, name = t("Whole house"), storedName = "Whole house" }
end
