-- A booking's money, how it reads, and its end.
local house = require("house")
local nights = require("nights")
local words = require("words")

local bookings = {}

local ZERO = money(0)

function bookings.is_open(booking)
  return booking.status == "held" or booking.status == "confirmed"
end

---What the house has of the guest's money, and the guest's bank does not claim.
function bookings.kept(booking)
  return math.max(ZERO, booking.paid - booking.refunded - booking.refunding - booking.disputed - booking.chargedBack)
end

---A refund that was a kindness is not owed again. One of an excess is, if the total rises again.
function bookings.owed(booking)
  local returned = math.min(booking.overpaid, booking.refunded + booking.refunding)
  local counted = booking.paid - returned - booking.chargedBack
  return bookings.is_open(booking) and math.max(ZERO, booking.total - counted) or ZERO
end

function bookings.free_until(dates)
  return add_days(dates.from, -house.FREE_CANCELLATION_DAYS)
end

function bookings.stay(booking)
  return words.stay(booking.roomName, booking.dates, booking.guests)
end

function bookings.facts(booking)
  local facts = { { label = t("Total"), value = booking.total } }
  for _, fact in ipairs {
    { label = t("Paid"), value = booking.paid },
    { label = t("Refunded"), value = booking.refunded },
    { label = t("Refund under way"), value = booking.refunding },
    { label = t("Disputed"), value = booking.disputed },
    { label = t("Taken back by the bank"), value = booking.chargedBack },
    { label = t("Still to pay"), value = bookings.owed(booking) },
  } do
    if fact.value > ZERO then
      table.insert(facts, fact)
    end
  end
  return facts
end

---The row, with what a vessel shows of it.
function bookings.shown(booking)
  booking.subtitle = bookings.stay(booking)
  booking.facts = bookings.facts(booking)
  booking.open = bookings.is_open(booking)
  booking.owes = bookings.owed(booking) > ZERO
  booking.refundable = bookings.kept(booking) > ZERO
  return booking
end

---Sends mail/<template>.txt, which sees the booking, its `stay`, what is `owed`, and `more`.
---It writes for the reader, and then for the visitor again.
function bookings.mail(db, to, template, booking, more)
  write_for(to)
  db.mail.send {
    to = to, template = template, booking = booking,
    stay = bookings.stay(booking), owed = bookings.owed(booking), more = more,
  }
  write_for()
end

---A mail whose `more.refund` says how money goes back, if any does.
function bookings.mail_with_refund(db, to, template, booking, how)
  write_for(to)
  bookings.mail(db, to, template, booking, { refund = words.refund(how) })
end

---Tells the guest and the staff that the booking stands.
function bookings.announce(db, booking)
  bookings.mail(db, booking.email, "confirmed", booking, { free = booking.freeUntil >= db.today })
  bookings.mail(db, "staff", "staff_booked", booking)
end

---Closes the link to a deposit that is no longer wanted.
function bookings.withdraw_deposit(db, booking)
  local payment = booking.payment and db.payment.get(booking.payment)
  if payment and (payment.status == "new" or payment.status == "open") then
    db.payment.update { id = payment.id, withdrawn = true, checkAt = db.now }
  end
end

---How much of a refund can go to the card. The rest is paid back by hand.
function bookings.to_card(db, booking, amount)
  local most = math.max(ZERO, math.min(amount, booking.onCard - booking.disputed - booking.chargedBack))
  local step = most > ZERO and db.payment.get(booking.payment).step
  return step and step * (most.minor // step.minor) or most
end

---Gives money back: to the card as far as it came from there, and the rest by hand.
---@return table booking, { toCard: table, byHand: table }? how
function bookings.refund(db, booking, amount)
  if amount <= ZERO then
    return booking
  end
  local to_card = bookings.to_card(db, booking, amount)
  if to_card > ZERO then
    db.refund.insert { payment = booking.payment, amount = to_card, requestedAt = db.now }
  end
  booking = db.booking.update {
    id = booking.id, refunded = booking.refunded + amount - to_card,
    refunding = booking.refunding + to_card, onCard = booking.onCard - to_card,
  }
  return booking, { toCard = to_card, byHand = amount - to_card }
end

---Gives back what was paid over the total.
function bookings.return_excess(db, booking)
  local excess = bookings.kept(booking) - booking.total
  if excess <= ZERO then
    return booking
  end
  return bookings.refund(db, db.booking.update { id = booking.id, overpaid = booking.overpaid + excess }, excess)
end

---Brings a booking into line with its deposit's refunds and disputes as they stand now, in whatever
---order they came, and tells the guest how their refunds have moved.
function bookings.recount(db, was, payment)
  local sent = db.refund.sum { field = "amount", payment = payment.id, status = "done" }
  local sending = db.refund.sum { field = "amount", payment = payment.id, status = { "new", "pending" } }
  local on_card = payment.amount - sent - sending
  -- Money only moves between these three, and what was refunded by hand stays where it is.
  local refunded = was.refunded + was.refunding + was.onCard - sending - on_card
  -- Below zero, an excess that was taken off `paid` has come back.
  local uncounted = math.min(refunded, ZERO)
  local booking = db.booking.update {
    id = was.id, onCard = on_card, refunding = sending, refunded = refunded - uncounted, paid = was.paid - uncounted,
    disputed = payment.disputed, chargedBack = payment.chargedBack,
  }
  if on_card > was.onCard then
    bookings.mail(db, booking.email, "refund_failed", booking, { amount = on_card - was.onCard })
  elseif on_card < was.onCard and bookings.is_open(booking) then
    bookings.mail(db, "staff", "staff_refunded", booking, { amount = was.onCard - on_card })
  end
  if booking.refunded > was.refunded then
    bookings.mail(db, booking.email, "refund_sent", booking, { amount = booking.refunded - was.refunded })
  end
  return booking
end

function bookings.cancel(db, booking, refund)
  nights.release(db, booking.id)
  bookings.withdraw_deposit(db, booking)
  local cancelled, how = bookings.refund(db, db.booking.update { id = booking.id, status = "cancelled" }, refund)
  bookings.mail_with_refund(db, cancelled.email, "cancelled", cancelled, how)
  bookings.mail_with_refund(db, "staff", "staff_cancelled", cancelled, how)
  return { reference = cancelled.reference, refund = words.refund(how) }
end

function bookings.check_open(booking)
  if not bookings.is_open(booking) then
    local values = { booking = booking.reference }
    refuse(booking.status == "expired" and t("{booking} is expired already.", values)
      or t("{booking} is cancelled already.", values))
  end
end

---By day of arrival.
function bookings.sorted(rows)
  table.sort(rows, function(a, b)
    return a.dates.from == b.dates.from and a.number < b.number or a.dates.from < b.dates.from
  end)
  return rows
end

return bookings
