-- Stripe's answer to a request for a refund. With no `object`, the request was given up.
local refunds = require("refunds")

---@param args { refund: string, object: table?, reason: string? }
---@param db table
return function(args, db)
  refunds.advance(db, db.refund.get(args.refund), args.object, args.reason)
end
