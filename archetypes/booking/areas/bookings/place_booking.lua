-- Books the stay that was quoted. With a deposit to pay, the room is only held until that comes.
local bookings = require("bookings")
local house = require("house")
local nights = require("nights")
local stays = require("stays")

---@param args { quote: table, name: string, email: string, note: string? }
---@param db table
return function(args, db)
  local quote, stay = args.quote, args.quote.stay
  local waits = quote.deposit > money(0)
  local booking = db.booking.insert {
    status = waits and "held" or "confirmed",
    heldUntil = waits and add_minutes(db.now, house.HOLD_MINUTES) or nil,
    freeUntil = bookings.free_until(stay.dates),
    room = stay.room,
    roomName = quote.roomName,
    dates = stay.dates,
    guests = stay.guests,
    name = args.name,
    email = args.email,
    note = args.note,
    total = quote.total,
    prices = quote.prices,
    deposit = quote.deposit,
    awaitsDeposit = waits,
  }
  stays.end_hold(db)
  nights.take(db, stay.room, stay.dates, booking.id, booking.heldUntil)

  if waits then
    local payment = db.payment.insert {
      about = booking.id, description = "Deposit for " .. booking.reference, email = booking.email,
      amount = booking.deposit, requestedAt = db.now, minutes = house.HOLD_MINUTES,
    }
    booking = db.booking.update { id = booking.id, payment = payment.id }
    booking.outcome = t("is held until {time}. Pay the deposit to confirm it", { time = display(booking.heldUntil) })
  else
    bookings.announce(db, booking)
    booking.outcome = t("is confirmed")
  end
  booking.facts = { { label = t("Stay"), value = quote.words }, table.unpack(bookings.facts(booking)) }
  return booking
end
