-- Cancels several unpaid bookings for staff.
local bookings = require("bookings")

---@param args { bookings: string[], words: string }
---@param db table
return function(args, db)
  for _, id in ipairs(args.bookings) do
    bookings.cancel(db, db.booking.get(id), money(0))
  end
  return { words = args.words }
end
