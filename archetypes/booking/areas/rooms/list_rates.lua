-- Each season, with its nightly rates and its shortest stay.
---@param day string  "06-15"
local function in_words(day)
  local values = { day = tonumber(day:sub(4)) }
  local by_month = {
    t("Jan {day}", values), t("Feb {day}", values), t("Mar {day}", values), t("Apr {day}", values),
    t("May {day}", values), t("Jun {day}", values), t("Jul {day}", values), t("Aug {day}", values),
    t("Sep {day}", values), t("Oct {day}", values), t("Nov {day}", values), t("Dec {day}", values),
  }
  return by_month[tonumber(day:sub(1, 2))]
end

---@param db table
return function(_, db)
  local rooms = db.room.list { order = "rate" }
  local seasons = #rooms > 0 and db.season.list { order = "first" } or {}
  for _, season in ipairs(seasons) do
    local share = season.percent / 100
    season.subtitle = t("{first} to {last} · at least {count, plural, one {# night} other {# nights}}",
      { first = in_words(season.first), last = in_words(season.last), count = season.minNights })
    season.amount = t("{lowest} to {highest}", { lowest = rooms[1].rate * share, highest = rooms[#rooms].rate * share })
  end
  return { items = seasons, text = t("A night, for the whole room, with breakfast and tax.") }
end
