-- Moves a booking to the stay that was quoted.
local bookings = require("bookings")
local nights = require("nights")
local stays = require("stays")

---@param args { to: table, endsHold: boolean? }
---@param db table
return function(args, db)
  local booking, how = bookings.return_excess(db, db.booking.update(args.to))
  if args.endsHold then
    stays.end_hold(db)
  end
  nights.release(db, booking.id)
  nights.take(db, booking.room, booking.dates, booking.id)
  bookings.mail_with_refund(db, booking.email, "changed", booking, how)
  bookings.mail_with_refund(db, "staff", "staff_changed", booking, how)
  return bookings.shown(booking)
end
