-- Each season, with its nightly rates and its shortest stay.
local words = require("words")

local MONTHS = { "Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec" }

---@param day string  "06-15"
local function in_words(day)
  return MONTHS[tonumber(day:sub(1, 2))] .. " " .. tonumber(day:sub(4))
end

---@param db table
return function(_, db)
  local rooms = db.room.list { order = "rate" }
  local seasons = #rooms > 0 and db.season.list { order = "first" } or {}
  for _, season in ipairs(seasons) do
    local share = season.percent / 100
    season.subtitle = ("%s to %s · at least %s"):format(
      in_words(season.first), in_words(season.last), words.count(season.minNights, "night"))
    season.amount = rooms[1].rate * share .. " to " .. rooms[#rooms].rate * share
  end
  return { items = seasons, text = "A night, for the whole room, with breakfast and tax." }
end
