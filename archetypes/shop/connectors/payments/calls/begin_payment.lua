-- Sets the payment's deadline, and gives what Stripe is to be asked for.
local amounts = require("amounts")
local payments = require("payments")

---@param args { payment: string }
---@param db table
return function(args, db)
  local payment = db.payment.get(args.payment)
  db.payment.update { id = payment.id, checkAt = payments.closes_at(db, payment), step = amounts.step(db) }
  return {
    email = payment.email,
    description = payment.description,
    currency = amounts.currency(db),
    amount = amounts.to_stripe(db, payment.amount),
  }
end
