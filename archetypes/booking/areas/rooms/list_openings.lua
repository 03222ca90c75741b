-- The stretches of nights on which a room is free.
local nights = require("nights")
local stays = require("stays")
local words = require("words")

local DAYS_SHOWN = 120

---@param args { room: string, dates: table? }
---@param db table
return function(args, db)
  local first = args.dates and args.dates.from > db.today and args.dates.from or db.today
  local span = { from = first, to = add_days(first, DAYS_SHOWN) }
  local taken = nights.taken(db, args.room, span, stays.own_hold(db))
  local runs = {}
  for _, date in ipairs(nights.of(span)) do
    if not taken[date] then
      if #runs == 0 or runs[#runs].to ~= date then
        table.insert(runs, { from = date })
      end
      runs[#runs].to = add_days(date, 1)
    end
  end

  local facts = {}
  for _, run in ipairs(runs) do
    table.insert(facts, { label = display(run), value = words.nights(run) })
  end
  local values = { room = t(db.room.get(args.room).name), days = DAYS_SHOWN, date = display(first) }
  local text = #facts == 0 and t("The {room} has no free night in the {days} days from {date}.", values)
    or t("The {room} is free on these dates, in the {days} days from {date}.", values)
  return { text = text, facts = facts }
end
