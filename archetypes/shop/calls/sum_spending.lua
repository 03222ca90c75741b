-- What the visitor's orders cost, less what was paid back.
---@param args { period: { from: string, to: string }? }
---@param db table
return function(args, db)
  local where = { placedAt = args.period and { ["in"] = args.period }, status = { ["not"] = "cancelled" } }
  return {
    total = db.order.sum { field = "total", where = where } - db.order.sum { field = "refunded", where = where },
    count = db.order.count { where = where },
  }
end
