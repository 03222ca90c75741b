-- What the visitor's orders cost, less what was paid back, and how many were placed unverified.
---@param args { period: { from: string, to: string }? }
---@param db table
return function(args, db)
  local where = { placedAt = args.period and { ["in"] = args.period }, status = { ["not"] = "cancelled" } }
  local unverified = 0
  for _, order in ipairs(db.order.list { where = where, order = "-number", limit = 1000 }) do
    unverified = unverified + (order._unverified and 1 or 0)
  end
  local function sum(field)
    return db.order.sum { field = field, where = where }
  end
  return {
    unverified = unverified > 0 and unverified or nil,
    total = sum("total") - sum("refunded") - sum("chargedBack"),
    count = db.order.count { where = where },
  }
end
