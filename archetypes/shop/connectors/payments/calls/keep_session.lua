-- A link that comes after its payment lapsed is never shown, so nobody can pay through it.
local payments = require("payments")

-- Stripe closes a Checkout Session after 24 hours. The last hour is for its event to come.
local MINUTES_TO_EXPIRY = 25 * 60

---@param args { payment: string, session: string, url: string }
---@param db table
return function(args, db)
  payments.advance(db, db.payment.get(args.payment), "open",
    { session = args.session, url = args.url, expiresAt = add_minutes(db.now, MINUTES_TO_EXPIRY) })
end
