-- An order as staff see it, and what they may do to it now.
local orders = require("orders")

local desk = {}

--- Why the shop cannot count on the money for an order that was paid, or nothing.
local function money_trouble(order)
  local gone = order.refunded + order.refunding + order.chargedBack
  return order.disputed.minor > 0 and "disputed"
    or gone.minor > 0 and gone >= order.total and (order.chargedBack.minor > 0 and "chargedBack"
      or order.refunding.minor > 0 and "refunding" or "refunded")
end

--- Each names the reason why that cannot be done to the order, or gives nothing.
desk.against = {
  markPaid = function(order)
    return order.status == "cancelled" and "nothingToPay"
      or order.payment == "paid" and "paid"
      or order.payment == "awaited" and "paidOnline"
  end,
  markShipped = function(order)
    return order.status ~= "placed" and order.status
      or order.payment == "awaited" and "awaited"
      or money_trouble(order)
  end,
  markDelivered = function(order)
    return order.status == "placed" and "unshipped"
      or order.status ~= "shipped" and order.status
  end,
  correctTracking = function(order)
    return order.status ~= "shipped" and order.status ~= "delivered" and "unshipped"
  end,
  cancelOrder = function(order)
    return (order.status == "cancelled" or order.status == "delivered") and order.status
  end,
  refundOrder = function(order)
    return orders.refundable(order).minor == 0 and (money_trouble(order) or "unpaid")
  end,
}

--- A reason from `desk.against`, in words.
---@param order table
---@param reason string
---@return string
function desk.explain(order, reason)
  local values = { order = order.reference }
  local sentences = {
    unshipped = t("{order} has not been shipped.", values),
    shipped = t("{order} is shipped already.", values),
    delivered = t("{order} is delivered already.", values),
    cancelled = t("{order} is cancelled already.", values),
    nothingToPay = t("{order} is cancelled.", values),
    unpaid = t("{order} has not been paid.", values),
    awaited = t("{order} is not paid yet.", values),
    paid = t("{order} is paid already.", values),
    paidOnline = t("{order} is paid online, and only Stripe can say that it was.", values),
    disputed = t("{order} is disputed with the buyer’s bank.", values),
    chargedBack = t("{order} was taken back by the buyer’s bank.", values),
    refunding = t("{order} is being paid back in full.", values),
    refunded = t("{order} is refunded in full already.", values),
  }
  return sentences[reason]
end

--- Adds the facts that packing it needs, and `_can`, which the spec's chips ask.
---@param db table
---@param order table
---@return table
function desk.describe(db, order)
  order.subtitle = orders.address(db, order, ", ")
  if order.status == "placed" then
    order.badge = order.payment == "awaited" and t("Not paid yet") or money_trouble(order) and t("Do not send") or t("To send")
  end
  order.facts = {
    { label = t("Placed"), value = order.placedAt },
    { label = t("Goods"), value = orders.contents(db, order) },
    { label = t("Payment"), value = orders.standing(order) },
  }
  for _, fact in ipairs {
    { label = t("Delivery"), value = order.delivery == "express" and t("Express") },
    { label = t("Gift note"), value = order.giftNote },
    { label = t("Tracking"), value = order.tracking },
    { label = t("Return asked for"), value = order.returnAskedAt and display(order.returnAskedAt) .. ": " .. order.returnReason },
  } do
    if fact.value then
      table.insert(order.facts, fact)
    end
  end
  order._can = {}
  for action, against in pairs(desk.against) do
    order._can[action] = not against(order)
  end
  return order
end

return desk
