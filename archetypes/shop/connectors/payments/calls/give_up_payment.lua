-- Stripe refused the Checkout Session, or did not answer in time.
local payments = require("payments")

---@param args { payment: string, reason: string? }
---@param db table
return function(args, db)
  local payment = db.payment.get(args.payment)
  if payment.status ~= "new" then
    return
  end
  payments.lapse(db, payment, payment.withdrawn and "unpaid" or "unavailable")
  if not payment.withdrawn then
    write_for("staff")
    payments.report(db, payment, t("Stripe gave no link to pay, so the payment has lapsed.") .. "\n\n"
      .. (args.reason or t("Stripe was still failing when the time to pay ran out. The server’s log has its answers.")))
  end
end
