-- Nights booked and their price, for each day of a period, or for each month of a long one.
local nights = require("nights")

local USUAL_DAYS = 30
local MOST_DAYS_APART = 62
local MOST_DAYS = 1100

---@param args { period: { from: string, to: string }? }
---@param db table
return function(args, db)
  local period = args.period or { from = db.today, to = add_days(db.today, USUAL_DAYS) }
  local days, rooms = days_between(period.from, period.to), db.room.count {}
  if days > MOST_DAYS then
    refuse(t("Please take three years at a time."))
  end
  local length = days > MOST_DAYS_APART and #"YYYY-MM" or #"YYYY-MM-DD"
  local items, by_key = {}, {}
  for _, date in ipairs(nights.of(period)) do
    local key = date:sub(1, length)
    if not by_key[key] then
      by_key[key] = { when = key, takings = money(0), nights = 0, _room = 0 }
      table.insert(items, by_key[key])
    end
    by_key[key]._room = by_key[key]._room + rooms
  end

  local total, booked = money(0), 0
  for _, booking in ipairs(db.booking.list { status = "confirmed", dates = { overlaps = period } }) do
    local dates = nights.of(booking.dates)
    for night, date in ipairs(dates) do
      if date >= period.from and date < period.to then
        local item, price = by_key[date:sub(1, length)], (booking.prices or {})[night] or booking.total / #dates
        item.takings, item.nights = item.takings + price, item.nights + 1
        total, booked = total + price, booked + 1
      end
    end
  end
  for _, item in ipairs(items) do
    item.percent = 100 * item.nights // math.max(item._room, 1)
  end
  return {
    items = items,
    text = t("{percent}% full, and {total} booked, for the nights from {first} to {last}.", {
      percent = 100 * booked // math.max(rooms * days, 1), total = total,
      first = display(period.from), last = display(add_days(period.to, -1)),
    }),
  }
end
