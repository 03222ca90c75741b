-- The nights that staff named, in words. Refuses those that are past, or are over a year's worth.
local words = require("words")

local MOST_NIGHTS = 366

---@param args { dates: table? }
---@param db table
return function(args, db)
  local dates = args.dates
  if not dates then
    return { words = "before each season's percentage" }
  elseif dates.to <= db.today then
    refuse("dates", display(dates) .. " has passed.")
  elseif days_between(dates.from, dates.to) > MOST_NIGHTS then
    refuse("dates", "Please take a year at a time.")
  end
  return { words = ("for %s, from that of %s to the morning of %s"):format(words.nights(dates),
    display(dates.from), display(dates.to)) }
end
