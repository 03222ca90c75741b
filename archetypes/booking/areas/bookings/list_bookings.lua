-- The visitor's bookings, the latest first.
local bookings = require("bookings")

---@param db table
return function(_, db)
  local rows = db.booking.list { order = "-number", limit = 50 }
  for _, booking in ipairs(rows) do
    bookings.shown(booking)
  end
  return rows
end
