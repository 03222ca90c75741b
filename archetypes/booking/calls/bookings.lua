-- A booking's money, how it reads, and its end.
local house = require("house")
local nights = require("nights")
local words = require("words")

local bookings = {}

local ZERO = money(0)

function bookings.is_open(booking)
  return booking.status == "held" or booking.status == "confirmed"
end

---What the house has of the guest's money.
function bookings.kept(booking)
  return booking.paid - booking.refunded
end

---A refund that was a kindness is not owed again, so this counts what was paid, not what is kept.
function bookings.owed(booking)
  return bookings.is_open(booking) and math.max(ZERO, booking.total - booking.paid) or ZERO
end

function bookings.free_until(dates)
  return add_days(dates.from, -house.FREE_CANCELLATION_DAYS)
end

function bookings.stay(booking)
  return words.stay(booking.roomName, booking.dates, booking.guests)
end

function bookings.facts(booking)
  local facts = { { label = "Total", value = booking.total } }
  for _, fact in ipairs {
    { label = "Paid", value = booking.paid },
    { label = "Refunded", value = booking.refunded },
    { label = "Still to pay", value = bookings.owed(booking) },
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
function bookings.mail(db, to, template, booking, more)
  db.mail.send {
    to = to, template = template, booking = booking,
    stay = bookings.stay(booking), owed = bookings.owed(booking), more = more,
  }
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

---Gives money back: to the card as far as it came from there, and the rest by hand.
---@return table booking, string how
function bookings.refund(db, booking, amount)
  if amount <= ZERO then
    return booking, ""
  end
  local to_card = math.min(amount, booking.onCard)
  local how = {}
  if to_card > ZERO then
    db.refund.insert { payment = booking.payment, amount = to_card, requestedAt = db.now }
    table.insert(how, to_card .. " goes back to the card that paid it.")
  end
  if amount > to_card then
    table.insert(how, amount - to_card .. " is paid back by the house.")
  end
  booking = db.booking.update {
    id = booking.id, refunded = booking.refunded + amount, onCard = booking.onCard - to_card,
  }
  return booking, table.concat(how, " ")
end

---Gives back what was paid over the total. It then no longer counts as paid.
function bookings.return_excess(db, booking)
  local excess = bookings.kept(booking) - booking.total
  if excess <= ZERO then
    return booking, ""
  end
  local _, how = bookings.refund(db, booking, excess)
  return db.booking.update { id = booking.id, paid = booking.paid - excess, refunded = booking.refunded }, how
end

function bookings.cancel(db, booking, refund)
  nights.release(db, booking.id)
  bookings.withdraw_deposit(db, booking)
  local cancelled, how = bookings.refund(db, db.booking.update { id = booking.id, status = "cancelled" }, refund)
  bookings.mail(db, cancelled.email, "cancelled", cancelled, { refund = how })
  bookings.mail(db, "staff", "staff_cancelled", cancelled, { refund = how })
  return { reference = cancelled.reference, refund = how }
end

function bookings.check_open(booking)
  if not bookings.is_open(booking) then
    refuse(("%s is %s already."):format(booking.reference, booking.status))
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
