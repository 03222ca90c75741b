-- What cancelling gives back: everything in good time or when the house cancels, and otherwise
-- all but the deposit.
local bookings = require("bookings")

---@param args { booking: string, byStaff: boolean?, keepDeposit: boolean? }
---@param db table
return function(args, db)
  local booking = db.booking.get(args.booking)
  bookings.check_open(booking)
  if booking.dates.from < db.today and not args.byStaff then
    refuse(t("That stay has begun, so it cannot be cancelled here. Please ask at the desk."))
  end
  local paid = bookings.kept(booking)
  local forfeits = args.keepDeposit or (not args.byStaff and db.today > booking.freeUntil)
  local fee = forfeits and math.min(paid, booking.deposit) or money(0)
  local refund = paid - fee
  local figures = { { label = t("Cancellation fee"), value = fee }, { label = t("Refund"), value = refund } }
  local by_hand = refund - bookings.to_card(db, booking, refund)
  if by_hand > money(0) then
    table.insert(figures, { label = args.byStaff and t("For you to pay back") or t("Paid back by the house"), value = by_hand })
  end
  return { words = bookings.stay(booking), refund = refund, figures = figures }
end
