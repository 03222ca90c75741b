-- The link to pay. It is pending until Stripe has given it.
local payments = require("payments")

local function why_closed(payment)
  local causes = {
    declined = t("The payment did not go through."),
    unavailable = t("We could not take the payment online, and nothing was charged."),
  }
  return causes[payment.cause] or t("The link has closed.")
end

---@param args { payment: string }
---@param db table
return function(args, db)
  local payment = db.payment.get(args.payment)
  local closes_at = payments.closes_at(db, payment)
  if payment.status == "paid" then
    local refunded = db.refund.sum { field = "amount", payment = payment.id, status = "done" }
    local since = refunded > money(0) and t("{amount} of it has since been refunded.", { amount = refunded }) or t("Thank you.")
    return { title = t("Paid"), text = t("Your payment of {amount} reached us.", { amount = payment.amount }) .. " " .. since }
  elseif payment.status == "processing" then
    return { title = t("Your payment is on its way"), text = t("There is nothing more to do. We will write when it arrives.") }
  elseif payment.status == "lapsed" or payment.withdrawn or db.now >= closes_at then
    return { title = t("This can no longer be paid"), text = why_closed(payment) }
  elseif payment.status == "new" then
    return { _pending = true }
  end
  return {
    title = t("Pay {amount}", { amount = payment.amount }),
    href = payment.url,
    text = t("You pay on Stripe’s page, by {time}. If you have just paid, it will show here shortly.",
      { time = display(closes_at) }),
  }
end
