-- Refunds a guest, and tells them.
local bookings = require("bookings")

---@param args { booking: string, amount: table }
---@param db table
return function(args, db)
  local booking, how = bookings.refund(db, db.booking.get(args.booking), args.amount)
  bookings.mail(db, booking.email, "refunded", booking, { refund = how })
  return { refund = how, facts = bookings.facts(booking) }
end
