-- An address as its country writes it.
local addresses = {}

---@param db table
---@param place { street: string, city: string, region: string?, postcode: string?, country: string }
---@return string[] lines
function addresses.lines(db, place)
  local destination = db.destination.get(place.country) or {}
  local town = place.city .. (place.region and ", " .. place.region or "")
  if place.postcode then
    town = destination.postcodeFirst and place.postcode .. " " .. town or town .. " " .. place.postcode
  end
  return { place.street, town, destination.name and t(destination.name) or place.country }
end

--- Refuses a postcode that is not written as the country writes them.
---@param db table
---@param place { postcode: string?, country: string }
function addresses.check(db, place)
  local destination = db.destination.get(place.country) or {}
  if destination.postcodePattern and not matches(place.postcode or "", destination.postcodePattern) then
    local values = { country = t(destination.name), example = destination.postcodeExample }
    refuse("postcode", values.example and t("Postcodes for {country} look like {example}.", values)
      or t("That is not a postcode for {country}.", values))
  end
end

return addresses
