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
    refuse(t("Please take ten years at a time."))
  end
  local by_month = days > MOST_DAYS_APART
  local length = by_month and #"YYYY-MM" or #"YYYY-MM-DD"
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
  local values = {
    total = total, count = orders, number = tostring(orders),
    first = display(period.from), last = display(add_days(period.to, -1)),
  }
  local summary = by_month
    and t("{total} from {number} {count, plural, one {order} other {orders}}, {first} to {last}, by month.", values)
    or t("{total} from {number} {count, plural, one {order} other {orders}}, {first} to {last}, by day.", values)
  return { items = items, period = period, text = summary .. " " .. t("Cancelled orders and refunds are taken off.") }
end
