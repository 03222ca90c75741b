-- Adds or changes a zone, country, tax or code, as plan_rate.lua planned it.

--- A country's code is its id, so a new code is a new row, which takes over the taxes.
local function recode(db, id, row)
  row.aliases = db.destination.get(id).aliases
  local country = db.destination.insert(row)
  db.tax.update { where = { destination = id }, destination = country.id }
  db.destination.delete(id)
  return country
end

---@param args { change: { entity: string, id: string?, row: table, fields: string[] } }
---@param db table
return function(args, db)
  local change = args.change
  local rows, row = db[change.entity], change.row
  if not change.id then
    return rows.insert(row)
  elseif row.id and row.id ~= change.id then
    return recode(db, change.id, row)
  end
  row.id = change.id
  for _, field in ipairs(change.fields) do
    if row[field] == nil then
      row[field] = null
    end
  end
  return rows.update(row)
end
