-- Ends a booking whose deposit did not come in time.
local bookings = require("bookings")
local nights = require("nights")

---@param args { booking: string }
---@param db table
return function(args, db)
  if db.payment.get(db.booking.get(args.booking).payment).status == "paid" then
    return -- It came at the last moment, and take_deposit.lua is about to run.
  end
  local booking = db.booking.update { id = args.booking, status = "expired" }
  nights.release(db, booking.id)
  db.trail.notify { text = booking.reference .. " has expired, since its deposit did not come in time." }
  bookings.mail(db, booking.email, "expired", booking)
end
