-- Whether payment is online and, if so, the amounts that Stripe takes. Both `online` and `offline`
-- are given, since wording can only ask whether something is so.
local amounts = require("amounts")

return function(_, db)
  if not db.settings.stripe then
    return { online = false, offline = true }
  end
  local least, most = amounts.limits(db)
  return { online = true, offline = false, least = least, most = most, step = amounts.step(db) }
end
