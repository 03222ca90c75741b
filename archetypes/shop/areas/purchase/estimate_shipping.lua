-- Delivery for the cart as it stands: to one country, or else to each that the shop serves.
local delivery = require("delivery")
local pricing = require("pricing")
local taxes = require("taxes")

---@param args { country: string? }
---@param db table
return function(args, db)
  local subtotal = pricing.quote(db, {}).subtotal
  local function terms(zone, service)
    local cost, days = delivery.terms(zone, service, subtotal)
    return cost and ("%s, about %d days"):format(cost.minor == 0 and "Free" or display(cost), days), days
  end

  local facts = {}
  local chosen = db.destination.get(args.country)
  if not chosen then
    for _, destination in ipairs(db.destination.list {}) do
      local zone = db.zone.get(destination.zone)
      local words = terms(zone, "standard")
      local free = zone.freeFrom and subtotal < zone.freeFrom and "; free from " .. zone.freeFrom or ""
      local express = terms(zone, "express")
      table.insert(facts, { label = destination.name, value = words .. free .. (express and ". Express: " .. express or "") })
    end
    return { text = "We deliver to these countries only, and count working days.", facts = facts }
  end

  local zone = db.zone.get(chosen.zone)
  for _, label in ipairs { "Standard", "Express" } do
    local words, days = terms(zone, label:lower())
    if words then
      table.insert(facts, { label = label, value = words .. ": by " .. display(delivery.expected_on(db, days)) })
    end
  end
  local text = "Delivery to " .. chosen.name .. "."
  if zone.freeFrom then
    text = text .. " Standard delivery is free from " .. zone.freeFrom .. "."
  end
  for _, tax in ipairs(taxes.due(db, { country = chosen.id })) do
    if tax.percent > 0 then
      text = text .. (tax.included and " Prices include %s." or " %s is added at checkout."):format(tax.name)
    end
  end
  return { text = text, facts = facts }
end
