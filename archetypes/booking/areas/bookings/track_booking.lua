-- The timeline of the booking asked about, or else of the latest.
local bookings = require("bookings")
local words = require("words")

---@param args { booking: string? }
---@param db table
return function(args, db)
  local booking = db.booking.get(args.booking) or db.booking.list { order = "-number", limit = 1 }[1]
  if not booking then
    return nil
  end

  local events = { { title = t("Booked"), when = booking.bookedAt } }
  if booking.status == "held" then
    booking.awaited = booking.payment
    table.insert(events, { title = t("Deposit of {amount} due", { amount = booking.deposit }),
      when = booking.heldUntil, done = false })
  end
  if booking.status == "expired" then
    local cause = words.no_deposit(db.payment.get(booking.payment))
    table.insert(events, { title = t("Expired"), when = booking.heldUntil, text = cause })
  elseif booking.status == "cancelled" then
    table.insert(events, { title = t("Cancelled") })
  else
    table.insert(events, { title = t("Last day to cancel for free"), when = booking.freeUntil,
      done = db.today > booking.freeUntil })
    table.insert(events, { title = t("Arrive"), when = booking.dates.from, text = t("From 3 pm"),
      done = db.today >= booking.dates.from })
    table.insert(events, { title = t("Leave"), when = booking.dates.to, text = t("By 11 am"),
      done = db.today >= booking.dates.to })
  end
  booking.events = events
  return bookings.shown(booking)
end
