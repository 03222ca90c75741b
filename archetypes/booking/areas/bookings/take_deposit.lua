-- A deposit has been paid. It may be late: then the stay is booked after all if it can still be
-- had, and otherwise the money goes back.
local bookings = require("bookings")
local nights = require("nights")
local words = require("words")

---@param args { payment: string }
---@param db table
return function(args, db)
  local payment = db.payment.get(args.payment)
  local booking = db.booking.get(payment.about)
  booking = db.booking.update { id = booking.id, paid = booking.paid + payment.amount, onCard = payment.amount,
    awaitsDeposit = false }
  booking = bookings.recount(db, booking, payment)

  local how
  if booking.status == "confirmed" then
    booking, how = bookings.return_excess(db, booking)
    if how then
      bookings.mail_with_refund(db, booking.email, "refunded", booking, how)
    end
  elseif booking.status ~= "cancelled" and booking.dates.from >= db.today
    and nights.free(db, booking.room, booking.dates, booking.id) then
    nights.release(db, booking.id)
    nights.take(db, booking.room, booking.dates, booking.id)
    bookings.announce(db, db.booking.update { id = booking.id, status = "confirmed" })
    db.trail.notify { text = t("Thank you: we have your deposit, and {booking} is confirmed.", { booking = booking.reference }) }
  else
    nights.release(db, booking.id)
    booking = db.booking.update { id = booking.id, status = booking.status == "held" and "expired" or booking.status }
    booking, how = bookings.refund(db, booking, bookings.to_card(db, booking, payment.amount))
    bookings.mail_with_refund(db, booking.email, "too_late", booking, how)
    local late = t("Your deposit came after {booking} had ended.", { booking = booking.reference })
    db.trail.notify { text = late .. " " .. words.refund(how) }
  end
end
