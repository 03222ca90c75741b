-- A buyer has asked their bank for the money back. A dispute only moves forward, and one that was
-- lost can still be won.
local amounts = require("amounts")

local disputes = {}

local RANK = { open = 1, closed = 2, lost = 3, won = 4 }
local STATUS = { won = "won", lost = "lost", warning_closed = "closed", prevented = "closed" }

local function outcome(status)
  local sentences = {
    open = t("Answer it in Stripe’s dashboard before the date given there, or it is lost."),
    closed = t("It ended without a chargeback."),
    lost = t("The bank has given the money back to the buyer. Do not refund it as well."),
    won = t("The money stays with you."),
  }
  return sentences[status]
end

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
  write_for("staff")
  db.mail.send {
    to = "staff", template = "payment_disputed", payment = payment, dispute = dispute,
    reason = object.reason and object.reason:gsub("_", " ") or t("none given"), outcome = outcome(status),
  }
  write_for()
end

return disputes
