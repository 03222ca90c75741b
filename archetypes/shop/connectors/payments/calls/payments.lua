-- A payment only moves forward, so what Stripe says may come twice and in any order.
local payments = {}

local RANK = { new = 1, open = 2, processing = 3, lapsed = 4, paid = 5 }
local STAMP = { lapsed = "lapsedAt", paid = "paidAt" }

--- The payment that a Checkout Session is for. The account may have others, which are not ours.
function payments.of(db, session)
  local payment = db.payment.get(session.client_reference_id)
  return payment and (payment.session or session.id) == session.id and payment or nil
end

---@param changes table?  made along with the move
function payments.advance(db, payment, status, changes)
  if RANK[status] > RANK[payment.status] then
    changes = changes or {}
    changes.id, changes.status = payment.id, status
    if STAMP[status] then
      changes[STAMP[status]] = db.now
    end
    db.payment.update(changes)
  end
end

---@param cause "unpaid"|"declined"|"unavailable"
---@param changes table?
function payments.lapse(db, payment, cause, changes)
  changes = changes or {}
  changes.cause = cause
  payments.advance(db, payment, "lapsed", changes)
end

--- Tells staff, once, that a payment needs a person.
---@param trouble string  worded after `write_for("staff")`
function payments.report(db, payment, trouble)
  if not payment.reported then
    db.payment.update { id = payment.id, reported = true }
    db.mail.send { to = "staff", template = "payment_trouble", payment = payment, trouble = trouble }
  end
end

function payments.closes_at(db, payment)
  return add_minutes(payment.requestedAt, payment.minutes or db.settings.minutes)
end

return payments
