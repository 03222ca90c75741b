-- Refuses a discount code that does not apply to the cart, and a delivery that the zone lacks.
local pricing = require("pricing")

---@param args { country: string?, delivery: string?, discountCode: string? }
---@param db table
return function(args, db)
  local quote = pricing.quote(db, args)
  if quote.codeRefused then
    refuse("discountCode", quote.codeRefused .. " " .. t("Try another, or leave it empty."))
  elseif args.country and not quote.shipping then
    refuse("delivery", t("There is no express delivery to {country}.", { country = t(db.destination.get(args.country).name) }))
  end
  return true
end
