-- The unpaid orders still to send that were placed without signing in, for a confirmation.
local MOST_AT_ONCE = 200

---@param args { email: string?, fromNumber: integer? }
---@param db table
return function(args, db)
  local where = { status = "placed", payment = { "due", "awaited" }, email = args.email }
  where.number = args.fromNumber and { gte = args.fromNumber }
  local found = { ids = {}, figures = {} }
  for _, order in ipairs(db.order.list { where = where, order = "-number", limit = 10000 }) do
    if order._guest and #found.ids < MOST_AT_ONCE then
      table.insert(found.ids, order.id)
      table.insert(found.figures, { label = order.reference, value = order.email .. ", " .. order.total })
    end
  end
  if #found.ids == 0 then
    refuse(nil, t("There is no such unverified order to void."))
  end
  found.words = t("{count, plural, one {# unverified order} other {# unverified orders}}", { count = #found.ids })
  return found
end
