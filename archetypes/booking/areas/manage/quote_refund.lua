-- The amount to refund: what was asked, or else all that the house has.
local bookings = require("bookings")

---@param args { booking: string, amount: table? }
---@param db table
return function(args, db)
  local booking = db.booking.get(args.booking)
  local most = bookings.kept(booking)
  local amount = args.amount or most
  if most <= money(0) then
    refuse(t("There is nothing to refund on {booking}.", { booking = booking.reference }))
  elseif amount > most then
    refuse("amount", t("At most {amount} can be refunded.", { amount = most }))
  end
  local to_card = bookings.to_card(db, booking, amount)
  return {
    amount = amount,
    name = booking.name,
    open = bookings.is_open(booking),
    figures = {
      { label = t("Back to the card"), value = to_card },
      { label = t("For you to pay back"), value = amount - to_card },
    },
  }
end
