-- The rooms that fit the wish, the party, the budget and the dates.
local stays = require("stays")
local words = require("words")

---A search also finds what is merely alike, and a guest who wants a sauna must not get a fireplace.
local function has_wish(room, wish)
  local about = display { room.name, room.bed, room.description, display(room.features), display(room.kinds) }
  -- The search itself has left out what follows "not".
  local wanted = (", " .. wish:lower()):gsub(", not [^,]*", "")
  -- A compound such as "Einzelzimmer" is glossed with the noun, which every room has.
  wanted = wanted:gsub("(%a) rooms?%f[%A]", "%1")
  for word in wanted:gmatch("%w%w%w+") do
    local stem = word:gsub("s$", "")
    if about:lower():find(stem, 1, true) then
      return true
    end
  end
  return wanted == ""
end

---@param args { wish: string?, dates: table?, guests: integer?, maxPrice: table? }
---@param db table
return function(args, db)
  local dates = args.dates
  if dates then
    stays.check_dates(db, dates)
  end

  local function fitting(rooms, wish)
    local fits = {}
    for _, room in ipairs(rooms) do
      stays.priced(db, room, dates)
      local nightly = dates and room.amount / days_between(dates.from, dates.to) or room.lowest
      local suits = room.sleeps >= (args.guests or 1) and (not wish or has_wish(room, wish))
      if suits and room.available ~= false and nightly <= (args.maxPrice or nightly) then
        table.insert(fits, room)
      end
    end
    return fits
  end

  local found = db.room.search { text = args.wish, limit = 100 }
  local items = fitting(found.items, found._gloss or args.wish)
  local suggestions = #items == 0 and fitting(db.room.list { order = "rate" }) or nil
  local is_full = dates and suggestions and #suggestions == 0 and not args.maxPrice
  return {
    items = items,
    suggestions = suggestions,
    otherDates = is_full and stays.other_dates(db, args, stays.own_hold(db)) or "",
    text = dates and t("Arrive {first}, leave {last}. Prices are for {nights}, with breakfast and tax.",
      { first = display(dates.from), last = display(dates.to), nights = words.nights(dates) })
      or t("Say your dates to see what is free, and its price."),
  }
end
