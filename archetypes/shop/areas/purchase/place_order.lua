-- Turns the cart into an order that keeps today's names, prices and tax, and takes what was bought
-- out of stock.
local delivery = require("delivery")
local discounts = require("discounts")
local orders = require("orders")
local pricing = require("pricing")
local stock = require("stock")

local AS_GIVEN = { "name", "email", "street", "city", "region", "postcode", "country", "giftNote" }
local AS_QUOTED = {
  "delivery", "subtotal", "discount", "discountId", "discountCode", "shipping", "insurance",
  "taxes", "tax", "taxName", "taxIncluded", "rounding", "total",
}

local function new_order(args, db, quote)
  local number = db.order.next()
  local order = {
    number = number,
    reference = "Order " .. number,
    placedAt = db.now,
    expectedOn = delivery.expected_on(db, quote.days),
    payment = quote.total.minor == 0 and "paid" or args.online and "awaited" or "due",
  }
  for _, field in ipairs(AS_GIVEN) do
    order[field] = args[field]
  end
  for _, field in ipairs(AS_QUOTED) do
    order[field] = quote[field]
  end
  return db.order.insert(order)
end

---@param args table  checkout's arguments, and `online` if it is to be paid now
---@param db table
return function(args, db)
  local quote = pricing.quote(db, args)
  local order = new_order(args, db, quote)
  for _, line in ipairs(quote.lines) do
    db.orderLine.insert {
      order = order.id,
      email = order.email,
      product = line.product,
      variant = line.variant,
      sku = line.sku,
      name = line.name,
      qty = line.qty,
      price = line.price,
      paid = line.paid,
    }
    stock.adjust(db, line.variant, -line.qty)
    db.cartLine.delete { id = line.id }
  end
  discounts.use(db, order, 1)

  if order.payment == "awaited" then
    local payment = db.payment.insert {
      about = order.id,
      description = order.reference,
      email = order.email,
      amount = order.total,
      requestedAt = db.now,
    }
    order = db.order.update { id = order.id, paymentId = payment.id }
  else
    orders.mail(db, "staff", "arrived", order)
  end
  orders.mail(db, order.email, "placed", order, { awaited = order.payment == "awaited" })

  order.facts = pricing.bill(order, quote.lines, order.payment == "due" and t("To pay on delivery") or t("Total"))
  return order
end
