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
    return cost and t("{cost}, about {days} days", { cost = cost.minor == 0 and t("Free") or cost, days = days }), days
  end

  local facts = {}
  local chosen = db.destination.get(args.country)
  if not chosen then
    for _, destination in ipairs(db.destination.list {}) do
      local zone = db.zone.get(destination.zone)
      local words = terms(zone, "standard")
      if zone.freeFrom and subtotal < zone.freeFrom then
        words = t("{terms}; free from {amount}", { terms = words, amount = zone.freeFrom })
      end
      local express = terms(zone, "express")
      if express then
        words = t("{standard}. Express: {express}", { standard = words, express = express })
      end
      table.insert(facts, { label = t(destination.name), value = words })
    end
    return { text = t("We deliver to these countries only, and count working days."), facts = facts }
  end

  local zone = db.zone.get(chosen.zone)
  for _, service in ipairs { { id = "standard", label = t("Standard") }, { id = "express", label = t("Express") } } do
    local words, days = terms(zone, service.id)
    if words then
      local date = display(delivery.expected_on(db, days))
      table.insert(facts, { label = service.label, value = t("{terms}: by {date}", { terms = words, date = date }) })
    end
  end
  local text = t("Delivery to {country}.", { country = t(chosen.name) })
  if zone.freeFrom then
    text = text .. " " .. t("Standard delivery is free from {amount}.", { amount = zone.freeFrom })
  end
  for _, tax in ipairs(taxes.due(db, { country = chosen.id })) do
    if tax.percent > 0 then
      local values = { tax = t(tax.name) }
      text = text .. " " .. (tax.included and t("Prices include {tax}.", values) or t("{tax} is added at checkout.", values))
    end
  end
  return { text = text, facts = facts }
end
