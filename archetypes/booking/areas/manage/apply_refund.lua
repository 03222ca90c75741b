-- Refunds a guest, and tells them.
local bookings = require("bookings")
local words = require("words")

---@param args { booking: string, amount: table }
---@param db table
return function(args, db)
  local booking, how = bookings.refund(db, db.booking.get(args.booking), args.amount)
  bookings.mail_with_refund(db, booking.email, "refunded", booking, how)
  return { refund = words.refund(how), facts = bookings.facts(booking) }
end
