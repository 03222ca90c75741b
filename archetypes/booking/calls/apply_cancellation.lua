-- Frees the room, refunds what was quoted, and tells the guest and the staff.
local bookings = require("bookings")

---@param args { booking: string, refund: table }
---@param db table
return function(args, db)
  return bookings.cancel(db, db.booking.get(args.booking), args.refund)
end
