-- What Stripe is to be asked to pay back.
local amounts = require("amounts")

---@param args { refund: string }
---@param db table
return function(args, db)
  local refund = db.refund.get(args.refund)
  return { intent = db.payment.get(refund.payment).intent, amount = amounts.to_stripe(db, refund.amount) }
end
