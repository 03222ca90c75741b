-- Stripe refused the Checkout Session, or did not answer in time.
local payments = require("payments")

---@param args { payment: string }
---@param db table
return function(args, db)
  local payment = db.payment.get(args.payment)
  if payment.status ~= "new" then
    return
  end
  payments.advance(db, payment, "lapsed")
  if not payment.withdrawn then
    payments.report(db, payment, "Stripe gave no link to pay, so the payment has lapsed. Check \z
      STRIPE_SECRET_KEY and the request logs in Stripe’s dashboard.")
  end
end
