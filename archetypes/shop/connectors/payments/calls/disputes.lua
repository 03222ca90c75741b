-- A buyer has asked their bank for the money back. A dispute only moves forward, and one that was
-- lost can still be won.
local amounts = require("amounts")

local disputes = {}

local RANK = { open = 1, closed = 2, lost = 3, won = 4 }
local STATUS = { won = "won", lost = "lost", warning_closed = "closed", prevented = "closed" }
local WORDS = {
  open = "Answer it in Stripe’s dashboard before the date given there, or it is lost.",
  closed = "It ended without a chargeback.",
  lost = "The bank has given the money back to the buyer. Do not refund it as well.",
  won = "The money stays with you.",
}

--- Takes Stripe's word on a dispute, totals the payment's, and tells staff of each move.
function disputes.take(db, payment, object)
  local status = STATUS[object.status] or "open"
  local dispute = db.paymentDispute.get { reference = object.id }
  if dispute and RANK[status] <= RANK[dispute.status] then
    return
  end
  local row = {
    id = dispute and dispute.id, payment = payment.id, reference = object.id, status = status,
    amount = math.min(amounts.from_stripe(db, object.amount), payment.amount),
  }
  dispute = dispute and db.paymentDispute.update(row) or db.paymentDispute.insert(row)
  local function total(of)
    return db.paymentDispute.sum { field = "amount", payment = payment.id, status = of }
  end
  db.payment.update { id = payment.id, disputed = total("open"), chargedBack = total("lost") }
  db.mail.send {
    to = "staff", template = "payment_disputed", payment = payment, dispute = dispute,
    reason = (object.reason or "none given"):gsub("_", " "), outcome = WORDS[status],
  }
end

return disputes
