-- A refund or a dispute on a deposit has moved, here or at Stripe itself.
local bookings = require("bookings")

---@param args { payment: string?, refund: string? }  one or the other
---@param db table
return function(args, db)
  local payment = db.payment.get(args.payment or db.refund.get(args.refund).payment)
  local booking = db.booking.get(payment.about)
  -- Otherwise take_deposit.lua is about to run, and counts this too.
  if not booking.awaitsDeposit then
    bookings.recount(db, booking, payment)
  end
end
