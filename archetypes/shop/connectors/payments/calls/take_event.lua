-- Stripe's signed events: the only thing that marks a payment paid.
local amounts = require("amounts")
local payments = require("payments")
local refunds = require("refunds")

local function take_session(db, event, session)
  local payment = payments.of(db, session)
  if not payment then
    return
  end
  local known = { session = session.id, intent = session.payment_intent }
  if event == "checkout.session.expired" or event == "checkout.session.async_payment_failed" then
    payments.advance(db, payment, "lapsed", known)
  elseif session.payment_status ~= "paid" then
    -- A bank payment completes the session days before the money comes.
    payments.advance(db, payment, "processing", known)
  elseif session.amount_total ~= amounts.to_stripe(db, payment.amount) or session.currency ~= amounts.currency(db) then
    payments.advance(db, payment, "processing", known)
    payments.report(db, payment, "Stripe took another amount or currency than was asked for, so this is not marked paid.")
  else
    payments.advance(db, payment, "paid", known)
  end
end

---@param args { type: string, object: table }
---@param db table
return function(args, db)
  if args.type:find("^checkout%.session%.") then
    take_session(db, args.type, args.object)
  elseif args.type:find("^refund%.") then
    local refund = refunds.of(db, args.object)
    if refund then
      refunds.advance(db, refund, args.object)
    end
  end
end
