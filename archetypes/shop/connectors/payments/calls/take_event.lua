-- Stripe's signed events: the only thing that marks a payment paid. They may come in any order, so
-- a refund or dispute waits for its payment.
local amounts = require("amounts")
local payments = require("payments")

local TAKERS = { refund = require("refunds").take, dispute = require("disputes").take }
local LAPSES = { ["checkout.session.expired"] = "unpaid", ["checkout.session.async_payment_failed"] = "declined" }
-- Stripe can resend an event for 30 days.
local MINUTES_KEPT = 31 * 24 * 60

local function take_early_events(db, payment, intent)
  for _, early in ipairs(intent and db.paymentEarlyEvent.list { intent = intent } or {}) do
    TAKERS[early.kind](db, payment, early.object)
    db.paymentEarlyEvent.delete(early.id)
  end
end

local function take_session(db, event, session)
  local payment = payments.of(db, session)
  if not payment then
    return
  end
  local known = { session = session.id, intent = session.payment_intent }
  if LAPSES[event] then
    payments.lapse(db, payment, LAPSES[event], known)
  elseif session.payment_status ~= "paid" then
    -- A bank payment completes the session days before the money comes.
    payments.advance(db, payment, "processing", known)
  elseif session.amount_total ~= amounts.to_stripe(db, payment.amount) or session.currency ~= amounts.currency(db) then
    payments.advance(db, payment, "processing", known)
    write_for("staff")
    payments.report(db, payment, t("Stripe took another amount or currency than was asked for, so this is not marked paid."))
  else
    payments.advance(db, payment, "paid", known)
    take_early_events(db, payment, session.payment_intent)
  end
end

--- The account may have other sites' payments, so no more of an event is kept than will be read.
local function keep_for_later(db, kind, object)
  db.paymentEarlyEvent.insert {
    intent = object.payment_intent, kind = kind, keptUntil = add_minutes(db.now, MINUTES_KEPT),
    object = {
      id = object.id, amount = object.amount, status = object.status,
      reason = object.reason, failure_reason = object.failure_reason,
    },
  }
end

---@param args { type: string, object: table }
---@param db table
---@return { payment: string }?  the payment whose refunds or disputes may have moved
return function(args, db)
  local object = args.object
  if args.type:find("^checkout%.session%.") then
    return take_session(db, args.type, object)
  end
  local kind = args.type:match("^(refund)%.") or args.type:match("^charge%.(refund)%.") or args.type:match("^charge%.(dispute)%.")
  if not kind or not object.payment_intent then
    return nil
  end
  local payment = db.payment.get { intent = object.payment_intent, status = "paid" }
  if not payment then
    return keep_for_later(db, kind, object)
  end
  TAKERS[kind](db, payment, object)
  return { payment = payment.id }
end
