-- Wording that several rules share.
local words = {}

---"1 night", "3 nights"
---@param count integer
---@param noun string
function words.count(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

---@param dates { from: string, to: string }
function words.nights(dates)
  return words.count(days_between(dates.from, dates.to), "night")
end

---The room, the dates and the party of a hold or a booking.
function words.stay(room_name, dates, guests)
  return ("%s, %s (%s), %s"):format(room_name, display(dates), words.nights(dates), words.count(guests, "guest"))
end

return words
