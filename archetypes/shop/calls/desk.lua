-- An order as staff see it, and what they may do to it now.
local orders = require("orders")

local desk = {}

--- Why the shop cannot count on the money for an order that was paid, or nothing.
local function money_trouble(order)
  local gone = order.refunded + order.refunding + order.chargedBack
  return order.disputed.minor > 0 and "is disputed with the buyer’s bank"
    or gone.minor > 0 and gone >= order.total and (order.chargedBack.minor > 0 and "was taken back by the buyer’s bank"
      or order.refunding.minor > 0 and "is being paid back in full" or "is refunded in full already")
end

--- Each gives the reason why that cannot be done to the order, or nothing.
desk.against = {
  markPaid = function(order)
    return order.status == "cancelled" and "is cancelled"
      or order.payment == "paid" and "is paid already"
      or order.payment == "awaited" and "is paid online, and only Stripe can say that it was"
  end,
  markShipped = function(order)
    return order.status ~= "placed" and "is " .. order.status .. " already"
      or order.payment == "awaited" and "is not paid yet"
      or money_trouble(order)
  end,
  markDelivered = function(order)
    return order.status == "placed" and "has not been shipped"
      or order.status ~= "shipped" and "is " .. order.status .. " already"
  end,
  correctTracking = function(order)
    return order.status ~= "shipped" and order.status ~= "delivered" and "has not been shipped"
  end,
  cancelOrder = function(order)
    return (order.status == "cancelled" or order.status == "delivered") and "is " .. order.status .. " already"
  end,
  refundOrder = function(order)
    return orders.refundable(order).minor == 0 and (money_trouble(order) or "has not been paid")
  end,
}

--- Adds the facts that packing it needs, and `_can`, which the spec's chips ask.
---@param db table
---@param order table
---@return table
function desk.describe(db, order)
  order.subtitle = orders.address(db, order, ", ")
  if order.status == "placed" then
    order.badge = order.payment == "awaited" and "Not paid yet" or money_trouble(order) and "Do not send" or "To send"
  end
  order.facts = {
    { label = "Placed", value = order.placedAt },
    { label = "Goods", value = orders.contents(db, order) },
    { label = "Payment", value = orders.standing(order) },
  }
  for _, fact in ipairs {
    { label = "Delivery", value = order.delivery == "express" and "Express" },
    { label = "Gift note", value = order.giftNote },
    { label = "Tracking", value = order.tracking },
    { label = "Return asked for", value = order.returnAskedAt and display(order.returnAskedAt) .. ": " .. order.returnReason },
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
