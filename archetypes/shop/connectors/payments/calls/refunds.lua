-- A refund only moves forward too. One that succeeded can still fail, when the bank returns it.
local amounts = require("amounts")

local refunds = {}

local RANK = { new = 1, abandoned = 2, pending = 3, done = 4, failed = 5 }
local STATUS = { succeeded = "done", failed = "failed", canceled = "failed" }

---@param object table?  Stripe's refund; none if Stripe refused it or never answered
---@param reason string?  why there is none
function refunds.advance(db, refund, object, reason)
  local status = object and (STATUS[object.status] or "pending") or "abandoned"
  if RANK[status] <= RANK[refund.status] then
    return
  end
  local lost = status == "failed" or status == "abandoned"
  db.refund.update {
    id = refund.id,
    status = status,
    reference = object and object.id,
    doneAt = status == "done" and db.now or null,
    failedAt = lost and db.now or null,
  }
  if lost then
    write_for("staff")
    local code = object and (object.failure_reason or object.status):gsub("_", " ")
    db.mail.send {
      to = "staff", template = "refund_trouble", refund = refund, payment = db.payment.get(refund.payment),
      reason = code and t("Stripe’s reason: {reason}", { reason = code }) or reason,
      unconfirmed = not object,
    }
    write_for()
  end
end

--- Takes Stripe's word on a refund. One made in Stripe's dashboard gets a row here.
function refunds.take(db, payment, object)
  local refund = db.refund.get((object.metadata or {}).decant_refund)
    or db.refund.get { reference = object.id }
    or db.refund.insert {
      payment = payment.id, amount = amounts.from_stripe(db, object.amount), requestedAt = db.now,
      reference = object.id, status = "pending",
    }
  refunds.advance(db, refund, object)
end

return refunds
