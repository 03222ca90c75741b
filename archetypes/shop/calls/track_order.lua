-- The timeline of the order asked about, or else of the latest.
---@param args { order: string? }
---@param db table
return function(args, db)
  local order = db.order.get(args.order) or db.order.list { order = "-number", limit = 1 }[1]
  if not order then
    return nil
  end

  local bought = {}
  for _, line in ipairs(db.orderLine.list { where = { order = order.id } }) do
    table.insert(bought, line.qty .. " × " .. line.name)
  end
  order.text = table.concat(bought, ", ")
  order.events = { { title = "Placed", when = order.placedAt } }
  if order.status == "cancelled" then
    table.insert(order.events, { title = "Cancelled" })
    return order
  end
  table.insert(order.events, { title = "Shipped", when = order.shippedAt, done = order.status ~= "placed" })
  table.insert(order.events, {
    title = order.status == "delivered" and "Delivered" or "Expected",
    when = order.deliveredAt or order.expectedOn,
    text = ("%s, %s %s"):format(order.street, order.city, order.postcode),
    done = order.status == "delivered",
  })
  return order
end
