-- Takings and orders for each day of a period, or for each month of a long one.
local USUAL_DAYS = 30
local MOST_DAYS_APART = 62
local MOST_DAYS = 3660

---@param args { period: { from: string, to: string }? }
---@param db table
return function(args, db)
  local period = args.period or { from = add_days(db.today, 1 - USUAL_DAYS), to = add_days(db.today, 1) }
  local days = days_between(period.from, period.to)
  if days > MOST_DAYS then
    refuse("Please take ten years at a time.")
  end
  local unit, length = table.unpack(days > MOST_DAYS_APART and { "month", #"YYYY-MM" } or { "day", #"YYYY-MM-DD" })
  local items, by_key = {}, {}
  for offset = 0, days - 1 do
    local key = add_days(period.from, offset):sub(1, length)
    if not by_key[key] then
      by_key[key] = { when = key, takings = money(0), orders = 0 }
      table.insert(items, by_key[key])
    end
  end
  local total, orders = money(0), 0
  for _, day in ipairs(db.takings.list { day = { ["in"] = period } }) do
    local item = by_key[day.day:sub(1, length)]
    item.takings, item.orders = item.takings + day.amount, item.orders + day.orders
    total, orders = total + day.amount, orders + day.orders
  end
  return {
    items = items, period = period,
    text = ("%s from %d order%s, %s to %s, by %s. Cancelled orders and refunds are taken off."):format(
      total, orders, orders == 1 and "" or "s", display(period.from), display(add_days(period.to, -1)), unit),
  }
end
