-- What a parcel costs to send, and when it should arrive.
local delivery = {}

local SATURDAY = 6

--- Nothing, if the zone has no such service.
---@param zone table
---@param service "standard"|"express"|nil
---@param goods Money  what the goods cost, after any discount
---@return Money? cost, integer? days
function delivery.terms(zone, service, goods)
  if service == "express" then
    return zone.expressRate, zone.expressRate and (zone.expressDays or zone.standardDays)
  end
  local free = zone.freeFrom and goods >= zone.freeFrom
  return free and money(0) or zone.standardRate, zone.standardDays
end

--- Counts working days from today. Weekends and the dates that the owner blocked are not.
---@param db table
---@param days integer
---@return string date
function delivery.expected_on(db, days)
  local ahead = { from = db.today, to = add_days(db.today, 3650) }
  local closures = db.closure.list { dates = { overlaps = ahead } }
  local function is_worked(date)
    for _, closure in ipairs(closures) do
      if closure.dates.from <= date and date < closure.dates.to then
        return false
      end
    end
    return weekday(date) < SATURDAY
  end

  local date = db.today
  while days > 0 or not is_worked(date) do
    date = add_days(date, 1)
    days = days - (is_worked(date) and 1 or 0)
  end
  return date
end

return delivery
