-- An order has one tax, so no two may be for the same place.
---@param args { action: string, row: table }
---@param db table
return function(args, db)
  local postcodes = args.row.postcodes and args.row.postcodes:upper()
  local other = db.tax.get { destination = args.row.destination, postcodes = postcodes or null }
  if args.action ~= "remove" and other and other.id ~= args.row.id then
    refuse("postcodes", ("%s at %s%% is charged there already. Change that one, or give other postcodes.")
      :format(other.name, display(other.percent)))
  end
  return { postcodes = postcodes }
end
