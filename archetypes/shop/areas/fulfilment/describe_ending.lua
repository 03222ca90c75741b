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
  local values = { order = order.reference, amount = args.amount, code = order.discountCode or "" }
  if args.cancel then
    effect(true, t("Cancel {order}", values))
    effect(order.payment == "awaited", t("close its link to pay"))
    effect(refund, t("refund {amount}", values))
  else
    effect(true, t("Refund {amount} of {order}", values))
    effect(cancels, t("cancel the order"))
  end
  effect(args.restock and not order.restocked, t("put its goods back in stock"))
  effect(cancels and order.discountCode, t("free the code {code}", values))

  local summary = t("{actions} and tell the buyer.", { actions = table.concat(effects, ", ") })
  if refund then
    local how = order.paymentId and t("The money goes back through Stripe.") or t("You pay the money back yourself.")
    summary = summary .. " " .. how
  end
  return { summary = summary }
end
