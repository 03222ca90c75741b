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
        refuse("dates", ("The %s is booked, held or blocked on the night of %s."):format(room.name, display(date)))
      end
    end
    table.insert(ids, room.id)
  end
  return { rooms = ids, name = args.room and rooms[1].name or "Whole house" }
end
