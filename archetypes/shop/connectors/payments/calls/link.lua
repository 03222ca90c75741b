-- The link to pay. It is pending until Stripe has given it.
local payments = require("payments")

---@param args { payment: string }
---@param db table
return function(args, db)
  local payment = db.payment.get(args.payment)
  local closes_at = payments.closes_at(db, payment)
  if payment.status == "paid" then
    return { title = "Paid", text = "We have your payment of " .. payment.amount .. ". Thank you." }
  elseif payment.status == "processing" then
    return { title = "Your payment is on its way", text = "There is nothing more to do. We will write when it arrives." }
  elseif payment.status == "lapsed" or payment.withdrawn or db.now >= closes_at then
    local text = payment.url and "The link has closed." or "We could not reach Stripe, and nothing was charged."
    return { title = "This can no longer be paid", text = text }
  elseif payment.status == "new" then
    return { _pending = true }
  end
  return {
    title = "Pay " .. payment.amount,
    href = payment.url,
    text = "You pay on Stripe’s page, by " .. display(closes_at) .. ". If you have just paid, it will show here shortly.",
  }
end
