-- Moves a booking to the stay that was quoted.
local bookings = require("bookings")
local nights = require("nights")

---@param args { to: table }
---@param db table
return function(args, db)
  local booking, refund = bookings.return_excess(db, db.booking.update(args.to))
  nights.release(db, booking.id)
  nights.take(db, booking.room, booking.dates, booking.id)
  bookings.mail(db, booking.email, "changed", booking, { refund = refund })
  bookings.mail(db, "staff", "staff_changed", booking, { refund = refund })
  return bookings.shown(booking)
end
