-- Records that the guest has paid the rest at the house. That confirms a booking that was held.
local bookings = require("bookings")
local nights = require("nights")

---@param args { booking: string, owed: table }
---@param db table
return function(args, db)
  local was = db.booking.get(args.booking)
  local booking = db.booking.update { id = was.id, paid = was.paid + args.owed, status = "confirmed" }
  if was.status == "held" then
    bookings.withdraw_deposit(db, booking)
    nights.release(db, booking.id)
    nights.take(db, booking.room, booking.dates, booking.id)
    bookings.announce(db, booking)
  end
  return bookings.shown(booking)
end
