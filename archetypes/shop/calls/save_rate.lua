-- Adds a row, or replaces the one that has the same `key`. A field that is not given is cleared,
-- unless it is `keep`. The field `capitals` is stored in capitals.
---@param args { entity: string, row: table, key: string[], capitals: string?, keep: string? }
---@param db table
return function(args, db)
  local rows, row = db[args.entity], args.row
  if row[args.capitals] then
    row[args.capitals] = row[args.capitals]:upper()
  end
  local same = {}
  for _, field in ipairs(args.key) do
    same[field] = row[field] or null
  end

  local old = rows.get { where = same }
  if not old then
    return rows.insert(row)
  end
  for field in pairs(old) do
    if row[field] == nil and field ~= args.keep and field:sub(1, 1) ~= "_" then
      row[field] = null
    end
  end
  row.id = old.id
  return rows.update(row)
end
