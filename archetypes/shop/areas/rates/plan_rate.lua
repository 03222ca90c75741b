-- What saving a zone, country, tax or code would do. `editing` names the row to change, and with
-- `adding` no row is changed. With neither, it changes the row that has this very name, if any.
local KINDS = {
  zone = {
    noun = "zone", title = "name", key = { "name" },
    fields = { "name", "standardRate", "standardDays", "freeFrom", "expressRate", "expressDays" },
    taken = function(other)
      return "name", "There is a zone called " .. other.name .. " already. Change that one, or choose another name."
    end,
  },
  destination = {
    noun = "country", title = "name", key = { "id" }, capitals = "id",
    fields = { "name", "id", "zone", "postcodeExample", "postcodePattern" },
    taken = function(other)
      return "isoCode", other.id .. " is served already, as " .. other.name .. ". Change that one instead."
    end,
  },
  tax = {
    noun = "tax", title = "name", key = { "destination", "postcodes" }, capitals = "postcodes",
    fields = { "name", "percent", "destination", "postcodes", "included", "onDelivery" },
    taken = function(other)
      return "postcodes", ("%s at %s%% is charged there already, and an order has one tax. Change that one, \z
        or give other postcodes for this."):format(other.name, display(other.percent))
    end,
  },
  discount = {
    noun = "code", title = "code", key = { "code" }, capitals = "code",
    fields = { "code", "percent", "amount", "freeDelivery", "minimum", "firstDay", "lastDay", "usesLeft" },
    taken = function(other)
      return "code", "There is a code " .. other.code .. " already. Change that one, or choose another."
    end,
  },
}

-- For the fields whose names do not read as labels.
local LABELS = {
  id = "Two-letter code", destination = "Country", included = "Prices include it", onDelivery = "Delivery is taxed too",
}

local function label_of(field)
  return LABELS[field] or field:gsub("%u", " %0"):lower():gsub("^%l", string.upper)
end

local function shown(db, field, value)
  if type(value) == "boolean" then
    return value and "Yes" or "No"
  elseif value and (field == "zone" or field == "destination") then
    return (db[field].get(value) or { name = value }).name
  end
  return value and display(value) or "none"
end

--- Each field that is given, and what it was if that differs.
local function figures(db, kind, old, row)
  local facts = {}
  for _, field in ipairs(kind.fields) do
    local now = shown(db, field, row[field])
    if old and old[field] ~= row[field] then
      table.insert(facts, { label = label_of(field), value = "from " .. shown(db, field, old[field]) .. " to " .. now })
    elseif row[field] ~= nil then
      table.insert(facts, { label = label_of(field), value = now })
    end
  end
  return facts
end

local function holder_of_key(rows, kind, row)
  local where = {}
  for _, field in ipairs(kind.key) do
    where[field] = row[field] or null
  end
  return rows.list { where = where, limit = 1 }[1]
end

---@param args { entity: string, row: table, editing: string?, adding: boolean? }
---@param db table
return function(args, db)
  local kind, rows, row = KINDS[args.entity], db[args.entity], args.row
  if row[kind.capitals] then
    row[kind.capitals] = row[kind.capitals]:upper()
  end
  local holder, old = holder_of_key(rows, kind, row), nil
  if args.editing then
    old = rows.get(args.editing) or refuse(nil, "That " .. kind.noun .. " has been removed.")
  elseif not args.adding and holder and holder[kind.title] == row[kind.title] then
    old = holder
  end
  if holder and holder.id ~= (old and old.id) then
    refuse(kind.taken(holder))
  end
  return {
    entity = args.entity, id = old and old.id, row = row, fields = kind.fields,
    summary = ("%s the %s %s."):format(old and "Change" or "Add", kind.noun, (old or row)[kind.title]),
    figures = figures(db, kind, old, row),
  }
end
