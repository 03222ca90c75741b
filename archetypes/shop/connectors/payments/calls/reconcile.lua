-- Brings an overdue payment into line with its Checkout Session, in case an event was lost. It
-- lapses only once nobody can pay it. It is never marked paid here: that takes the signed event.
local payments = require("payments")

local FAILED = { requires_payment_method = true, canceled = true }

---@param args { payment: string?, session: table? }  no session, if Stripe does not know it
---@param db table
---@return { close: string? }?  the session, if it is still open
return function(args, db)
  local session = args.session
  local payment = db.payment.get(args.payment or session.client_reference_id)
  if payment.status == "paid" or payment.status == "lapsed" then
    return nil
  elseif not session then
    payments.lapse(db, payment, "unpaid")
    write_for("staff")
    return payments.report(db, payment,
      t("Stripe does not know its Checkout Session, {session}, so the payment has lapsed.", { session = payment.session })
      .. " " .. t("STRIPE_SECRET_KEY may now be for another account or mode."))
  end
  local intent = type(session.payment_intent) == "table" and session.payment_intent or {}
  if session.status == "expired" or (session.status == "complete" and FAILED[intent.status]) then
    return payments.lapse(db, payment, session.status == "expired" and "unpaid" or "declined")
  end

  db.payment.update { id = payment.id, checkAt = add_minutes(db.now, db.settings.minutes) }
  if session.status == "open" then
    return { close = session.id }
  end
  -- Seen twice, so that an event which is merely on its way troubles nobody.
  if session.payment_status == "paid" and payment.status == "processing" then
    write_for("staff")
    payments.report(db, payment, t("Stripe has the money, but its event has not come.")
      .. " " .. t("Check the webhook and STRIPE_WEBHOOK_SECRET, then resend the event from Stripe’s dashboard."))
  end
  payments.advance(db, payment, "processing", { intent = intent.id })
end
