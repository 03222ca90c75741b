-- All that refunding or cancelling an order will do, as one sentence for its confirmation.
local orders = require("orders")

---@param args { order: string, amount: Money, restock: boolean, cancel: boolean? }
---@param db table
return function(args, db)
  local order = db.order.get(args.order)
  local cancels = args.cancel or orders.ended_by(order, args.amount)
  local effects = {}
  local function effect(happens, words)
    if happens then
      table.insert(effects, words)
    end
  end
  local refund = args.amount > money(0)
  if args.cancel then
    effect(true, "Cancel " .. order.reference)
    effect(order.payment == "awaited", "close its link to pay")
    effect(refund, "refund " .. args.amount)
  else
    effect(true, "Refund " .. args.amount .. " of " .. order.reference)
    effect(cancels, "cancel the order")
  end
  effect(args.restock and not order.restocked, "put its goods back in stock")
  effect(cancels and order.discountCode, "free the code " .. (order.discountCode or ""))

  local summary = table.concat(effects, ", ") .. " and tell the buyer."
  if refund then
    summary = summary .. (order.paymentId and " The money goes back through Stripe." or " You pay the money back yourself.")
  end
  return { summary = summary }
end
