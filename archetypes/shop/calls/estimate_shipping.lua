-- Delivery for the cart as it stands: to one country, or else to each that the shop serves.
local pricing = require("pricing")

---@param args { country: string? }
---@param db table
return function(args, db)
  local subtotal = pricing.quote(db, {}).subtotal
  local function terms(destination, delivery)
    local cost, days = pricing.shipping(destination, delivery, subtotal)
    return ("%s, about %d days"):format(cost.minor == 0 and "Free" or display(cost), days)
  end

  local chosen = db.destination.get(args.country)
  if chosen then
    local free = chosen.freeFrom and " Standard delivery is free from " .. chosen.freeFrom .. "." or ""
    return {
      text = "Delivery to " .. chosen.name .. "." .. free,
      facts = {
        { label = "Standard", value = terms(chosen, "standard") },
        { label = "Express", value = terms(chosen, "express") },
      },
    }
  end

  local facts = {}
  for _, destination in ipairs(db.destination.list {}) do
    table.insert(facts, { label = destination.name, value = terms(destination, "standard") })
  end
  return { text = "We deliver to these countries only. You can choose express at checkout.", facts = facts }
end
