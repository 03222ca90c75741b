-- Brings a booking into line with its refunds: one may have failed, or been made at Stripe itself.
---@param args { refund: string }
---@param db table
return function(args, db)
  local payment = db.payment.get(db.refund.get(args.refund).payment)
  local booking = db.booking.get(payment.about)
  local sent = db.refund.sum { field = "amount", payment = payment.id, status = { "new", "pending", "done" } }
  local on_card = payment.amount - sent
  local refunded = booking.refunded + booking.onCard - on_card
  -- What was paid over the total came off `paid`, and was never counted as refunded.
  local uncounted = math.min(refunded, money(0))
  db.booking.update { id = booking.id, onCard = on_card, refunded = refunded - uncounted, paid = booking.paid - uncounted }
end
