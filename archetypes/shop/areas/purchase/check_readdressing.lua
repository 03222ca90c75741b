-- Refuses a new address for a parcel that has left, or one at which other taxes are due.
local addresses = require("addresses")
local taxes = require("taxes")

local function taxed_at(db, place)
  local ids = {}
  for _, tax in ipairs(taxes.due(db, place)) do
    table.insert(ids, tax.name .. tax.percent)
  end
  return table.concat(ids, " ")
end

local function too_late(order)
  local values = { order = order.reference }
  local sentences = {
    shipped = t("{order} is shipped already, so its address cannot be changed. Please write to us.", values),
    delivered = t("{order} is delivered already, so its address cannot be changed. Please write to us.", values),
    cancelled = t("{order} is cancelled already, so its address cannot be changed. Please write to us.", values),
  }
  return sentences[order.status]
end

---@param args { order: string, street: string?, city: string?, region: string?, postcode: string? }
---@param db table
return function(args, db)
  local order = db.order.get(args.order)
  local place = { country = order.country }
  for _, field in ipairs { "street", "city", "region", "postcode" } do
    place[field] = args[field] or order[field]
  end
  local old, new = addresses.lines(db, order), addresses.lines(db, place)
  local was, now = table.concat(old, ", "), table.concat(new, ", ")
  if order.status ~= "placed" then
    refuse(too_late(order))
  elseif table.concat(old, ", ", 1, 2) == table.concat(new, ", ", 1, 2) then
    refuse("street", t("It goes to {address}. What should the address be?", { address = was }))
  end
  addresses.check(db, place)
  if taxed_at(db, place) ~= taxed_at(db, order) then
    refuse("postcode", t("The tax is different there. Please cancel this order, and place it again."))
  end
  return { was = was, now = now }
end
