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

---@param args { order: string, street: string?, city: string?, region: string?, postcode: string? }
---@param db table
return function(args, db)
  local order = db.order.get(args.order)
  local place = { country = order.country }
  for _, field in ipairs { "street", "city", "region", "postcode" } do
    place[field] = args[field] or order[field]
  end
  local was, now = table.concat(addresses.lines(db, order), ", "), table.concat(addresses.lines(db, place), ", ")
  if order.status ~= "placed" then
    refuse(("%s is %s already, so its address cannot be changed. Please write to us."):format(order.reference, order.status))
  elseif was == now then
    refuse("street", "It goes to " .. was .. ". What should the address be?")
  end
  addresses.check(db, place)
  if taxed_at(db, place) ~= taxed_at(db, order) then
    refuse("postcode", "The tax is different there. Please cancel this order, and place it again.")
  end
  return { was = was, now = now }
end
