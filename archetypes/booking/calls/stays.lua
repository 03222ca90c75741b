-- What a stay costs and whether it can be had. Every price that a guest sees comes from `quote`.
local house = require("house")
local nights = require("nights")
local words = require("words")

local stays = {}

local NO_SEASON = { name = "Standard", percent = 100, minNights = 1 }
local SPECIAL = "Special"

---The two names that no row holds are spelled out, for `decant translate` to find.
local function rate_name(name)
  return name == SPECIAL and t("Special") or name == NO_SEASON.name and t("Standard") or t(name)
end

---A season comes round each year, and may run over New Year.
local function season_on(seasons, date)
  local day = date:sub(6)
  for _, season in ipairs(seasons) do
    local begun, unfinished = day >= season.first, day <= season.last
    if (begun and unfinished) or (season.first > season.last and (begun or unfinished)) then
      return season
    end
  end
  return NO_SEASON
end

---Each night costs its special rate, or else its season's share of the room's rate.
---@return { total: table, lines: table[], prices: table[] }
function stays.quote(db, room, dates)
  local seasons = db.season.list {}
  local special = {}
  for _, row in ipairs(db.specialRate.list { room = room.id, date = { ["in"] = dates } }) do
    special[row.date] = row.rate
  end

  local runs, prices = {}, {}
  for _, date in ipairs(nights.of(dates)) do
    local season = season_on(seasons, date)
    local rate = special[date] or room.rate * (season.percent / 100)
    local name = special[date] and SPECIAL or season.name
    if #runs == 0 or runs[#runs].name ~= name or runs[#runs].rate ~= rate then
      table.insert(runs, { name = name, rate = rate, count = 0 })
    end
    runs[#runs].count = runs[#runs].count + 1
    table.insert(prices, rate)
  end

  local quote = { total = money(0), lines = {}, prices = prices }
  for _, run in ipairs(runs) do
    local label = t("{count, plural, one {# night} other {# nights}} at {rate} ({season})",
      { count = run.count, rate = run.rate, season = rate_name(run.name) })
    table.insert(quote.lines, { label = label, value = run.rate * run.count })
    quote.total = quote.total + run.rate * run.count
  end
  return quote
end

---Refuses dates that no room could be had for. The longest minimum that the stay touches holds.
---@param begun boolean?  The guest has arrived already
function stays.check_dates(db, dates, begun)
  local length = days_between(dates.from, dates.to)
  if dates.from < db.today and not begun then
    refuse("dates", t("{date} has passed. Which dates would you like?", { date = display(dates.from) }))
  elseif days_between(db.today, dates.from) > house.DAYS_AHEAD then
    refuse("dates", t("We take bookings for arrivals up to {date}.", { date = display(add_days(db.today, house.DAYS_AHEAD)) }))
  elseif length > house.LONGEST_STAY then
    refuse("dates", t("A stay is at most {count} nights. Which days would you arrive and leave?", { count = house.LONGEST_STAY }))
  end
  local seasons = db.season.list {}
  for _, date in ipairs(nights.of(dates)) do
    local season = season_on(seasons, date)
    if length < season.minNights then
      refuse("dates", t("{season} stays are at least {least} nights, and {dates} is {nights}.",
        { season = t(season.name), least = season.minNights, dates = display(dates), nights = words.nights(dates) }))
    end
  end
end

---The id of this visitor's hold, whose nights are free to them.
function stays.own_hold(db)
  local hold = db.hold.list { limit = 1 }[1]
  return hold and hold.id
end

---Frees the nights of this visitor's hold, if they have one.
function stays.end_hold(db)
  local hold = stays.own_hold(db)
  if hold then
    nights.release(db, hold)
    db.hold.delete(hold)
  end
end

---The rooms that could be had instead, as options for a form.
local function alternatives(db, stay, holder)
  local options = {}
  for _, room in ipairs(db.room.list { sleeps = { gte = stay.guests }, order = "rate" }) do
    if nights.free(db, room.id, stay.dates, holder, stay.hold) then
      table.insert(options, { value = room.id, label = t(room.name) .. ", " .. stays.quote(db, room, stay.dates).total })
    end
  end
  return options
end

local DAYS_SEARCHED = 30

---The nearest stays of the same length, before and after, for which a room is free, in words.
---@param stay { dates: table, guests: integer? }
function stays.other_dates(db, stay, holder)
  local span = { from = add_days(stay.dates.from, -DAYS_SEARCHED), to = add_days(stay.dates.to, DAYS_SEARCHED) }
  local taken = {}
  for _, room in ipairs(db.room.list { sleeps = { gte = stay.guests or 1 } }) do
    table.insert(taken, nights.taken(db, room.id, span, holder, stay.hold))
  end
  local function has_room(dates)
    for _, dates_taken in ipairs(taken) do
      local clashes = false
      for _, date in ipairs(nights.of(dates)) do
        clashes = clashes or dates_taken[date]
      end
      if not clashes then
        return true
      end
    end
  end

  local found = {}
  for _, step in ipairs { -1, 1 } do
    for shift = step, step * DAYS_SEARCHED, step do
      local dates = { from = add_days(stay.dates.from, shift), to = add_days(stay.dates.to, shift) }
      if dates.from >= db.today and has_room(dates) then
        table.insert(found, display(dates))
        break
      end
    end
  end
  if #found == 2 then
    return " " .. t("We have one for {earlier}, or for {later}.", { earlier = found[1], later = found[2] })
  end
  return found[1] and " " .. t("We have one for {dates}.", { dates = found[1] }) or ""
end

---The room and its quote. Refuses a room that is too small or is taken, and offers the others.
---@param stay { room: string, dates: table, guests: integer, hold: string? }
---@param holder string?  The hold or booking whose own nights do not count as taken
function stays.check_room(db, stay, holder)
  local room = db.room.get(stay.room) or refuse("room", t("That room is no longer let."))
  local field, trouble
  if stay.guests > room.sleeps then
    field, trouble = "guests", t("The {room} sleeps {count}.", { room = t(room.name), count = room.sleeps })
  elseif not nights.free(db, room.id, stay.dates, holder, stay.hold) then
    field, trouble = "dates", t("The {room} is taken during {dates}.", { room = t(room.name), dates = display(stay.dates) })
  else
    return room, stays.quote(db, room, stay.dates)
  end
  local options = alternatives(db, stay, holder)
  if #options == 0 then
    refuse(field, trouble .. " " .. t("No other room is free for your party then.") .. stays.other_dates(db, stay, holder))
  end
  refuse("room", trouble .. " " .. t("Would one of these do?"), options)
end

---Puts the price and availability for those dates, or else the lowest nightly rate, on a room.
function stays.priced(db, room, dates)
  room.subtitle = t("Sleeps {count} · {bed}", { count = room.sleeps, bed = t(room.bed) })
  if dates then
    room.amount = stays.quote(db, room, dates).total
    room.available = nights.free(db, room.id, dates, stays.own_hold(db))
    return room
  end
  local lowest = db.season.list { order = "percent", limit = 1 }[1] or NO_SEASON
  room.lowest = room.rate * (lowest.percent / 100)
  room.amount = t("From {price} a night", { price = room.lowest })
  return room
end

return stays
