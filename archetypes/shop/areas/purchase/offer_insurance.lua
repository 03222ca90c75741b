-- Insurance is off until the visitor chooses it.
local pricing = require("pricing")

local COVER = "If your parcel is lost or damaged on its way, we replace it at once."

---@param args { insurance: boolean? }
---@param db table
return function(args, db)
  local quote = pricing.quote(db, {})
  local price = pricing.insurance(quote.subtotal)
  if #quote.lines == 0 then
    return { text = "Insurance is optional, from " .. price .. ". " .. COVER }
  elseif args.insurance then
    return { text = "This order includes insurance, for " .. price .. ". " .. COVER, chosen = true }
  end
  return { text = "Insurance is optional, and costs " .. price .. ". " .. COVER, price = price, offered = true }
end
