-- The link to pay. It is pending until Stripe has given it.
local payments = require("payments")

local CAUSES = {
  declined = "The payment did not go through.",
  unavailable = "We could not take the payment online, and nothing was charged.",
}

---@param args { payment: string }
---@param db table
return function(args, db)
  local payment = db.payment.get(args.payment)
  local closes_at = payments.closes_at(db, payment)
  if payment.status == "paid" then
    local refunded = db.refund.sum { field = "amount", payment = payment.id, status = "done" }
    local since = refunded > money(0) and refunded .. " of it has since been refunded." or "Thank you."
    return { title = "Paid", text = "Your payment of " .. payment.amount .. " reached us. " .. since }
  elseif payment.status == "processing" then
    return { title = "Your payment is on its way", text = "There is nothing more to do. We will write when it arrives." }
  elseif payment.status == "lapsed" or payment.withdrawn or db.now >= closes_at then
    return { title = "This can no longer be paid", text = CAUSES[payment.cause] or "The link has closed." }
  elseif payment.status == "new" then
    return { _pending = true }
  end
  return {
    title = "Pay " .. payment.amount,
    href = payment.url,
    text = "You pay on Stripe’s page, by " .. display(closes_at) .. ". If you have just paid, it will show here shortly.",
  }
end
