-- Of the taxes for one place and one class of goods, only those that stack can stand together.
---@param args { action: string, row: table }
---@param db table
return function(args, db)
  local row = args.row
  local postcodes = row.postcodes and row.postcodes:upper()
  local other = db.tax.get {
    destination = row.destination, postcodes = postcodes or null, class = row.class or null,
    stacks = row.stacks or false, name = row.stacks and row.name or nil,
  }
  if args.action ~= "remove" and other and other.id ~= row.id then
    refuse("postcodes", t(
      "{tax} at {percent}% is charged there already. Change that one, give other postcodes, or charge this beside it.",
      { tax = t(other.name), percent = display(other.percent) }))
  end
  return { postcodes = postcodes }
end
