-- What happens to an order after it is placed, whether staff or a payment caused it.
local addresses = require("addresses")
local discounts = require("discounts")
local pricing = require("pricing")
local stock = require("stock")

local orders = {}

local NOTHING = money(0)

function orders.lines(db, order)
  return db.orderLine.list { where = { order = order.id } }
end

--- "2 × Diner Mug, 1 × Cedar Candle"
function orders.contents(db, order)
  local bought = {}
  for _, line in ipairs(orders.lines(db, order)) do
    table.insert(bought, line.qty .. " × " .. t(line.name))
  end
  return table.concat(bought, ", ")
end

function orders.address(db, order, separator)
    return order.name .. separator .. table.concat(addresses.lines(db, order), separator)end

--- What was paid, and is neither going back nor claimed by the buyer's bank.
function orders.refundable(order)
  local left = order.total - order.refunded - order.refunding - order.disputed - order.chargedBack
  return order.payment == "paid" and math.max(left, NOTHING) or NOTHING
end

--- Where the money stands, in words.
function orders.standing(order)
  if order.payment ~= "paid" then
    return order.status == "cancelled" and t("Nothing to pay")
      or order.payment == "awaited" and t("Waiting for payment") or t("To pay on delivery")
  elseif order.refunded > NOTHING and order.refunded == order.total then
    return t("Refunded")
  end
  local words = t("Paid")
  if order.refunded > NOTHING then
    words = t("{paid}, and {amount} refunded", { paid = words, amount = order.refunded })
  end
  if order.refunding > NOTHING then
    words = t("{paid}, and a refund of {amount} is under way", { paid = words, amount = order.refunding })
  end
  if order.disputed > NOTHING then
    words = t("{paid}, and {amount} is disputed", { paid = words, amount = order.disputed })
  end
  if order.chargedBack > NOTHING then
    words = t("{paid}, and {amount} was taken back by the bank", { paid = words, amount = order.chargedBack })
  end
  if order.status == "cancelled" and orders.refundable(order) > NOTHING then
    words = t("{paid}, and {amount} is still to be paid back", { paid = words, amount = orders.refundable(order) })
  end
  return words
end

--- Whether refunding that much more leaves nothing paid for a parcel that has not left.
function orders.ended_by(order, amount)
  return order.status == "placed" and order.refunded + order.refunding + amount == order.total
end

--- Sends mail/<template>.txt, which sees `$order`, `$bill`, `$address`, `$standing` and `values`.
--- It writes for the reader, and then for the visitor again.
---@param to string  an address, or "staff"
---@param values table?
function orders.mail(db, to, template, order, values)
  write_for(to)
  local bill = {}
  for _, entry in ipairs(pricing.bill(order, orders.lines(db, order))) do
    table.insert(bill, entry.label .. ": " .. entry.value)
  end
  values = values or {}
  values.to, values.template, values.order = to, template, order
  values.bill, values.address = table.concat(bill, "\n"), orders.address(db, order, "\n")
  values.standing = orders.standing(order)
  db.mail.send(values)
  write_for()
end

local function move_goods(db, order, restocked)
  if order.restocked == restocked then
    return order
  end
  for _, line in ipairs(orders.lines(db, order)) do
    local qty = line.qty - line.restockedQty
    stock.adjust(db, line.variant, restocked and qty or -qty)
  end
  return db.order.update { id = order.id, restocked = restocked }
end

--- Puts the goods back on sale, once.
function orders.restock(db, order)
  return move_goods(db, order, true)
end

--- An online payment goes back the way it came, and the buyer hears once it has. Any other is for
--- the owner to hand back.
function orders.refund(db, order, amount)
  if order.paymentId then
    db.refund.insert { payment = order.paymentId, amount = amount, requestedAt = db.now }
    return db.order.update { id = order.id, refunding = order.refunding + amount }
  end
  order = db.order.update { id = order.id, refunded = order.refunded + amount }
  orders.mail(db, order.email, "refunded", order, { amount = amount })
  return order
end

--- Stops a payment that is still awaited, and frees the discount code.
function orders.cancel(db, order)
  if order.payment == "awaited" then
    db.payment.update { id = order.paymentId, withdrawn = true, checkAt = db.now }
  end
  discounts.use(db, order, -1)
  return db.order.update { id = order.id, status = "cancelled" }
end

--- Undoes a cancellation. Goods that were sold meanwhile are owed.
function orders.reopen(db, order)
  move_goods(db, order, false)
  discounts.use(db, order, 1)
  return db.order.update { id = order.id, status = "placed", closedByRefund = false }
end

return orders
