-- What happens to an order after it is placed, whether staff or a payment caused it.
local discounts = require("discounts")
local pricing = require("pricing")
local stock = require("stock")

local orders = {}

function orders.lines(db, order)
  return db.orderLine.list { where = { order = order.id } }
end

--- "2 × Diner Mug, 1 × Cedar Candle"
function orders.contents(db, order)
  local bought = {}
  for _, line in ipairs(orders.lines(db, order)) do
    table.insert(bought, line.qty .. " × " .. line.name)
  end
  return table.concat(bought, ", ")
end

function orders.address(db, order, separator)
  local destination = db.destination.get(order.country)
  local country = destination and destination.name or order.country
  local parts = { order.name, order.street, order.city .. " " .. order.postcode, country }
  return table.concat(parts, separator)
end

--- Where the money stands, in words.
function orders.standing(order)
  if order.refunded > money(0) then
    return order.refunded == order.total and "Refunded" or "Paid, and " .. order.refunded .. " refunded"
  elseif order.payment == "paid" then
    return "Paid"
  elseif order.status == "cancelled" then
    return "Nothing to pay"
  end
  return order.payment == "awaited" and "Waiting for payment" or "To pay on delivery"
end

--- What could still be paid back. A parcel that is paid on delivery counts once it has left.
function orders.refundable(order)
  local sent = order.status == "shipped" or order.status == "delivered"
  local paid = order.payment == "paid" or (order.payment == "due" and sent)
  return paid and order.total - order.refunded or money(0)
end

--- Sends mail/<template>.txt, which sees `$order`, `$bill`, `$address`, `$standing` and `values`.
---@param to string  an address, or "staff"
---@param values table?
function orders.mail(db, to, template, order, values)
  local bill = {}
  for _, entry in ipairs(pricing.bill(order, orders.lines(db, order))) do
    table.insert(bill, entry.label .. ": " .. entry.value)
  end
  values = values or {}
  values.to, values.template, values.order = to, template, order
  values.bill, values.address = table.concat(bill, "\n"), orders.address(db, order, "\n")
  values.standing = orders.standing(order)
  db.mail.send(values)
end

--- Puts the goods back on sale, once.
function orders.restock(db, order)
  if not order.restocked then
    for _, line in ipairs(orders.lines(db, order)) do
      stock.adjust(db, line.variant, line.qty)
    end
    db.order.update { id = order.id, restocked = true }
  end
end

--- Adds up the online refunds that were made or are under way.
function orders.count_refunds(db, order)
  local standing = { "new", "pending", "done" }
  local refunded = db.refund.sum { field = "amount", payment = order.paymentId, status = standing }
  return db.order.update { id = order.id, refunded = refunded }
end

--- An online payment goes back the way it came, and the buyer hears once it has. Any other is for
--- the owner to hand back.
function orders.refund(db, order, amount)
  if order.paymentId then
    db.refund.insert { payment = order.paymentId, amount = amount, requestedAt = db.now }
    return orders.count_refunds(db, order)
  end
  order = db.order.update { id = order.id, payment = "paid", refunded = order.refunded + amount }
  orders.mail(db, order.email, "refunded", order, { amount = amount })
  return order
end

--- Stops a payment that is still awaited, and frees the discount code.
function orders.cancel(db, order)
  if order.payment == "awaited" then
    db.payment.update { id = order.paymentId, withdrawn = true, checkAt = db.now }
  end
  discounts.use(db, order.discountCode, -1)
  return db.order.update { id = order.id, status = "cancelled" }
end

return orders
