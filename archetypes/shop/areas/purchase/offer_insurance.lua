-- Insurance is off until the visitor chooses it.
local pricing = require("pricing")

local function with_cover(text)
  return text .. " " .. t("If your parcel is lost or damaged on its way, we replace it at once.")
end

---@param args { insurance: boolean? }
---@param db table
return function(args, db)
  local quote = pricing.quote(db, {})
  local price = pricing.insurance(quote.subtotal)
  if #quote.lines == 0 then
    return { text = with_cover(t("Insurance is optional, from {price}.", { price = price })) }
  elseif args.insurance then
    return { text = with_cover(t("This order includes insurance, for {price}.", { price = price })), chosen = true }
  end
  return { text = with_cover(t("Insurance is optional, and costs {price}.", { price = price })), price = price, offered = true }
end
