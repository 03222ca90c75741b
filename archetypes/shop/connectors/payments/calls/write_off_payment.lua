-- No event came, and asking Stripe has failed for as long as a Checkout Session lives.
local payments = require("payments")

---@param args { payment: string }
---@param db table
return function(args, db)
  local payment = db.payment.get(args.payment)
  payments.lapse(db, payment, "unpaid")
  write_for("staff")
  payments.report(db, payment, t("Stripe has not said for a day whether this was paid, so it has lapsed.")
    .. " " .. t("Look it up in Stripe’s dashboard, and check STRIPE_SECRET_KEY and the webhook."))
end
