-- Who has which room on which night. `night` is unique by room and date, so even a mistake in a
-- rule cannot sell one twice. A night whose `until` has passed is free, however late its job runs.
local nights = {}

---Each night of a stay. The day of leaving is not one.
---@param dates { from: string, to: string }
---@return string[]
function nights.of(dates)
  local each = {}
  for offset = 0, days_between(dates.from, dates.to) - 1 do
    table.insert(each, add_days(dates.from, offset))
  end
  return each
end

local function lapsed(db, night)
  return night["until"] ~= nil and night["until"] <= db.now
end

---The nights that someone other than `holder` has, as a set of dates.
---@param holder string?  The id of a hold, a booking or a block
---@param hold string?  The id of the same guest's hold
function nights.taken(db, room, dates, holder, hold)
  local taken = {}
  for _, night in ipairs(db.night.list { room = room, date = { ["in"] = dates } }) do
    if night.holder ~= holder and night.holder ~= hold and not lapsed(db, night) then
      taken[night.date] = true
    end
  end
  return taken
end

function nights.free(db, room, dates, holder, hold)
  return next(nights.taken(db, room, dates, holder, hold)) == nil
end

function nights.release(db, holder)
  db.night.delete { holder = holder }
end

---Gives the holder these nights, for good or until that time.
function nights.take(db, room, dates, holder, ends)
  db.night.delete { room = room, date = { ["in"] = dates }, ["until"] = { lte = db.now } }
  for _, date in ipairs(nights.of(dates)) do
    db.night.insert { room = room, date = date, holder = holder, ["until"] = ends }
  end
end

return nights
