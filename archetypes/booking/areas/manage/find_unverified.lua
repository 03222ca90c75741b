-- The unpaid stays still to come that were booked without signing in, for a confirmation.
local bookings = require("bookings")

local MOST_AT_ONCE = 200

---@param args { email: string?, fromNumber: integer? }
---@param db table
return function(args, db)
  local where = { status = { "held", "confirmed" }, paid = money(0), email = args.email }
  where.number = args.fromNumber and { gte = args.fromNumber }
  local found = { ids = {}, figures = {} }
  for _, booking in ipairs(db.booking.list { where = where, order = "-number", limit = 10000 }) do
    if booking._guest and booking.dates.from >= db.today and #found.ids < MOST_AT_ONCE then
      table.insert(found.ids, booking.id)
      table.insert(found.figures, { label = booking.reference, value = booking.email .. ", " .. bookings.stay(booking) })
    end
  end
  if #found.ids == 0 then
    refuse(t("There is no such unverified booking to void."))
  end
  found.words = t("{count, plural, one {# unverified booking} other {# unverified bookings}}", { count = #found.ids })
  return found
end
