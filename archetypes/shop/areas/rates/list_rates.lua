-- The rows that price an order, in words. `form` fills the form that changes one: it has a blank
-- for each of `optional` that the row lacks, so that nothing is left there from another row.
local function joined(...)
  local parts = {}
  for place = 1, select("#", ...) do
    table.insert(parts, (select(place, ...)) or nil)
  end
  return table.concat(parts, ", ")
end

local KINDS = {
  zone = {
    optional = { "expressRate", "expressDays", "freeFrom" },
    words = function(zone)
      return zone.name, joined(
        ("%s in %d days"):format(zone.standardRate, zone.standardDays),
        zone.freeFrom and "free from " .. zone.freeFrom,
        zone.expressRate and ("express %s in %d days"):format(zone.expressRate, zone.expressDays or zone.standardDays))
    end,
  },
  destination = {
    optional = { "postcodePattern", "postcodeExample" },
    words = function(destination, db)
      return destination.name, db.zone.get(destination.zone).name
    end,
  },
  tax = {
    optional = { "postcodes" },
    words = function(tax, db)
      local country = db.destination.get(tax.destination)
      return joined(country and country.name or tax.destination, tax.postcodes and "postcodes " .. tax.postcodes .. "…"),
        joined(tax.name .. " " .. display(tax.percent) .. "%", tax.included and "included" or "added",
          not tax.onDelivery and "not on delivery")
    end,
  },
  discount = {
    optional = { "percent", "amount", "minimum", "firstDay", "lastDay", "usesLeft" },
    words = function(discount)
      return discount.code, joined(
        discount.percent and display(discount.percent) .. "% off",
        discount.amount and discount.amount .. " off",
        discount.freeDelivery and "free delivery",
        discount.minimum and "for " .. discount.minimum .. " or more",
        discount.firstDay and "from " .. display(discount.firstDay),
        discount.lastDay and "until " .. display(discount.lastDay),
        discount.usesLeft and discount.usesLeft .. " left")
    end,
  },
  closure = {
    optional = {},
    words = function(closure)
      return closure.name, ("From %s, back on %s"):format(display(closure.dates.from), display(closure.dates.to))
    end,
  },
}

---@param args { entity: string, page: integer }
---@param db table
return function(args, db)
  local kind = KINDS[args.entity]
  local found = db[args.entity].list { page = args.page }
  for place, row in ipairs(found.items) do
    local title, subtitle = kind.words(row, db)
    for _, field in ipairs(kind.optional) do
      row[field] = row[field] or ""
    end
    found.items[place] = { _entity = args.entity, id = row.id, title = title, subtitle = subtitle, facts = {}, form = row }
  end
  return found
end
