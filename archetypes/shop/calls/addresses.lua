-- An address as its country writes it.
local addresses = {}

---@param db table
---@param place { street: string, city: string, region: string?, postcode: string?, country: string }
---@return string[] lines
function addresses.lines(db, place)
  local destination = db.destination.get(place.country) or { name = place.country }
  local town = place.city .. (place.region and ", " .. place.region or "")
  if place.postcode then
    town = destination.postcodeFirst and place.postcode .. " " .. town or town .. " " .. place.postcode
  end
  return { place.street, town, destination.name }
end

--- Refuses a postcode that is not written as the country writes them.
---@param db table
---@param place { postcode: string?, country: string }
function addresses.check(db, place)
  local destination = db.destination.get(place.country) or {}
  if destination.postcodePattern and not matches(place.postcode or "", destination.postcodePattern) then
    local example = destination.postcodeExample
    refuse("postcode", example and ("Postcodes for %s look like %s."):format(destination.name, example)
      or ("That is not a postcode for %s."):format(destination.name))
  end
end

return addresses
