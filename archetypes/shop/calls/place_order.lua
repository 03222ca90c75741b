-- Turns the cart into an order, and takes what was bought out of stock.
local pricing = require("pricing")

local FIRST_NUMBER = 1001

---@param args table  checkout's arguments, and `lastNumber`
---@param db table
return function(args, db)
  local quote = pricing.quote(db, args)
  local number = args.lastNumber and args.lastNumber + 1 or FIRST_NUMBER
  local order = db.order.insert {
    number = number,
    reference = "Order " .. number,
    placedAt = db.now,
    expectedOn = add_days(db.today, quote.days),
    name = args.name,
    email = args.email,
    street = args.street,
    city = args.city,
    postcode = args.postcode,
    country = args.country,
    giftNote = args.giftNote,
    delivery = args.delivery,
    subtotal = quote.subtotal,
    shipping = quote.shipping,
    insurance = quote.insurance,
    total = quote.total,
  }

  order.facts = {}
  for _, line in ipairs(quote.lines) do
    db.orderLine.insert {
      order = order.id,
      email = order.email,
      product = line.product,
      variant = line.variant,
      name = line.name,
      qty = line.qty,
      price = line.price,
    }
    db.variant.update { id = line.variant, stock = line.stock - line.qty }
    db.cartLine.delete { id = line.id }
    table.insert(order.facts, { label = line.qty .. " × " .. line.name, value = line.amount })
  end
  table.insert(order.facts, { label = "Delivery", value = order.shipping })
  if args.insurance then
    table.insert(order.facts, { label = "Insurance", value = order.insurance })
  end
  table.insert(order.facts, { label = "To pay on delivery", value = order.total })
  return order
end
