-- Tells a guest that their stay is near.
local bookings = require("bookings")

---@param args { booking: string }
---@param db table
return function(args, db)
  local booking = db.booking.get(args.booking)
  if booking.dates.from >= db.today then
    bookings.mail(db, booking.email, "arriving", booking)
    db.trail.notify { text = t("We look forward to seeing you: {stay}.", { stay = bookings.stay(booking) }) }
  end
end
