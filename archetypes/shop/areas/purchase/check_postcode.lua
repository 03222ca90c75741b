-- Refuses a postcode that is not written as the country writes them.
---@param args { postcode: string, country: string }
---@param db table
return function(args, db)
  local destination = db.destination.get(args.country)
  if destination.postcodePattern and not matches(args.postcode, destination.postcodePattern) then
    local example = destination.postcodeExample
    refuse("postcode", example and ("Postcodes for %s look like %s."):format(destination.name, example)
      or ("That is not a postcode for %s."):format(destination.name))
  end
  return true
end
