-- Guests' bookings: the one that is named, those that arrive on the given days, or all that have not ended.
local bookings = require("bookings")

local WEEK = 7

---@param args { arriving: boolean?, days: table?, booking: string?, name: string? }
---@param db table
return function(args, db)
  local days = args.days or { from = db.today, to = add_days(db.today, WEEK) }
  -- A guest who leaves today may still have to pay.
  local span = args.arriving and days or { from = add_days(db.today, -1), to = "9999-01-01" }
  local items = {}
  local where = args.booking and { id = args.booking } or { status = { "held", "confirmed" }, dates = { overlaps = span } }
  where.name = args.name and { contains = args.name }
  for _, booking in ipairs(bookings.sorted(db.booking.list(where))) do
    if not args.arriving or booking.dates.from >= days.from then
      bookings.shown(booking)
      booking.title = booking.reference .. ": " .. booking.name
      table.insert(booking.facts, 1, { label = t("Email"), value = booking.email })
      if booking.note then
        table.insert(booking.facts, 2, { label = t("Note"), value = booking.note })
      end
      table.insert(items, booking)
    end
  end
  return {
    items = items,
    soon = not args.days,
    text = args.arriving and t("From {first}, and before {last}", { first = display(days.from), last = display(days.to) }) or nil,
  }
end
