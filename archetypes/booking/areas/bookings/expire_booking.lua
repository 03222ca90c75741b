-- Ends a booking whose deposit did not come in time, or can no longer be paid.
local bookings = require("bookings")
local nights = require("nights")
local words = require("words")

---@param args { booking: string?, payment: string? }  one or the other
---@param db table
return function(args, db)
  local payment = db.payment.get(args.payment or db.booking.get(args.booking).payment)
  local booking = db.booking.get(payment.about)
  -- One that is paid came at the last moment, and take_deposit.lua is about to run.
  if booking.status ~= "held" or payment.status == "paid" then
    return
  end
  booking = db.booking.update { id = booking.id, status = "expired", heldUntil = math.min(booking.heldUntil, db.now) }
  nights.release(db, booking.id)
  db.trail.notify { text = t("{booking} has expired.", { booking = booking.reference }) .. " " .. words.no_deposit(payment) }
  write_for(booking.email)
  local cause = words.no_deposit(payment)
  bookings.mail(db, booking.email, "expired", booking, { cause = cause, late = (payment.cause or "unpaid") == "unpaid" })
end
