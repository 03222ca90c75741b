-- What a guest still owes. Refuses a booking that cannot be paid for.
local bookings = require("bookings")
local nights = require("nights")

---@param args { booking: string }
---@param db table
return function(args, db)
  local booking = db.booking.get(args.booking)
  bookings.check_open(booking)
  if bookings.owed(booking) == money(0) then
    refuse(t("{booking} is paid in full already.", { booking = booking.reference }))
  elseif not nights.free(db, booking.room, booking.dates, booking.id) then
    refuse(t("The hold on {booking} ran out, and the room has been taken.", { booking = booking.reference }))
  end
  return { owed = bookings.owed(booking), name = booking.name, held = booking.status == "held" }
end
