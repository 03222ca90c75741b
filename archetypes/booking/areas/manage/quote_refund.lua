-- The amount to refund: what was asked, or else all that the house has.
local bookings = require("bookings")

---@param args { booking: string, amount: table? }
---@param db table
return function(args, db)
  local booking = db.booking.get(args.booking)
  local most = bookings.kept(booking)
  local amount = args.amount or most
  if most <= money(0) then
    refuse("There is nothing to refund on " .. booking.reference .. ".")
  elseif amount > most then
    refuse("amount", "At most " .. most .. " can be refunded.")
  end
  local to_card = bookings.to_card(db, booking, amount)
  return {
    amount = amount,
    name = booking.name,
    open = bookings.is_open(booking),
    figures = { { label = "Back to the card", value = to_card }, { label = "For you to pay back", value = amount - to_card } },
  }
end
