-- A page of everybody's orders: those that need something done, oldest first, or all, newest first.
local desk = require("desk")

---@param args { open: boolean?, returning: boolean?, name: string?, email: string?, page: integer }
---@param db table
return function(args, db)
  local where = { status = args.open and "placed" or nil, email = args.email, name = args.name and { contains = args.name } }
  if args.returning then
    where.returnAskedAt, where.refunded, where.refunding = { ["not"] = null }, 0, 0
  end
  local found = db.order.list {
    where = where,
    order = args.open and "number" or "-number",
    page = args.page,
  }
  for _, order in ipairs(found.items) do
    desk.describe(db, order)
  end
  return found
end
