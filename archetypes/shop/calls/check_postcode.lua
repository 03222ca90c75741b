-- Refuses a postcode that is not written as the country writes them.
---@param args { postcode: string, country: string }
---@param db table
return function(args, db)
  local destination = db.destination.get(args.country)
  if not matches(args.postcode, destination.postcodePattern) then
    refuse("postcode", ("Postcodes for %s look like %s."):format(destination.name, destination.postcodeExample))
  end
  return true
end
