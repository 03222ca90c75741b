-- The nights that staff named, in words. Refuses those that are past, or are over a year's worth.
local words = require("words")

local MOST_NIGHTS = 366

---@param args { dates: table? }
---@param db table
return function(args, db)
  local dates = args.dates
  if not dates then
    return { words = t("before each season's percentage") }
  elseif dates.to <= db.today then
    refuse("dates", t("{dates} has passed.", { dates = display(dates) }))
  elseif days_between(dates.from, dates.to) > MOST_NIGHTS then
    refuse("dates", t("Please take a year at a time."))
  end
  return { words = t("for {nights}, from that of {first} to the morning of {last}",
    { nights = words.nights(dates), first = display(dates.from), last = display(dates.to) }) }
end
