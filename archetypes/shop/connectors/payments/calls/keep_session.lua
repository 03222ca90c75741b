-- A link that comes after its payment lapsed is never shown, so nobody can pay through it.
local payments = require("payments")

---@param args { payment: string, session: string, url: string }
---@param db table
return function(args, db)
  payments.advance(db, db.payment.get(args.payment), "open", { session = args.session, url = args.url })
end
