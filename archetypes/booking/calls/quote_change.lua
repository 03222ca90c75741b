-- What a booking would become, for a confirmation. Refuses a change that cannot be made.
local bookings = require("bookings")
local nights = require("nights")
local stays = require("stays")
local words = require("words")

local function check_changeable(db, booking)
  bookings.check_open(booking)
  if booking.status == "held" then
    refuse(t("Please pay the deposit first, or cancel and book again."))
  elseif booking.dates.to < db.today then
    refuse(t("That stay is over."))
  end
end

---What each night was booked for. A booking that holds only its total, which today's rates no
---longer give, has that shared evenly.
local function booked_prices(db, booking, room)
  if booking.prices then
    return booking.prices
  end
  local today = stays.quote(db, room, booking.dates)
  if today.total == booking.total then
    return today.prices
  end
  local prices, left = {}, booking.total
  for remaining = #today.prices, 1, -1 do
    table.insert(prices, left / remaining)
    left = left - prices[#prices]
  end
  return prices
end

---A night that is kept in the same room keeps its price. Any other is at today's, in `fresh`.
---@return table total, table[] prices
local function reprice(db, booking, room, dates, fresh)
  local booked = room.id == booking.room and booked_prices(db, booking, room) or {}
  local shift = days_between(booking.dates.from, dates.from)
  local total, prices = money(0), {}
  for night, price in ipairs(fresh) do
    prices[night] = booked[night + shift] or price
    total = total + prices[night]
  end
  return total, prices
end

---@param args { booking: string, room: string?, dates: table?, guests: integer?, moreNights: integer?,
---              byStaff: boolean? }
---@param db table
return function(args, db)
  local booking = db.booking.get(args.booking)
  check_changeable(db, booking)
  local was = booking.dates
  local dates = args.dates or { from = was.from, to = add_days(was.to, args.moreNights or 0) }
  local stay = { room = args.room or booking.room, dates = dates, guests = args.guests or booking.guests }
  stay.hold = not args.byStaff and stays.own_hold(db) or nil
  local moves = dates.from ~= was.from or dates.to ~= was.to
  if not moves and stay.room == booking.room and stay.guests == booking.guests then
    local values = { stay = bookings.stay(booking) }
    refuse("dates", args.byStaff and t("They have the {stay}. Which dates, room or number of guests would you like?", values)
      or t("You have the {stay}. Which dates, room or number of guests would you like?", values))
  end

  local begun = was.from <= db.today
  if begun and not args.byStaff and (dates.from ~= was.from or dates.to < was.to or stay.room ~= booking.room) then
    refuse(t("Your stay has begun, so it can only be made longer here. For anything else, please ask at the desk."))
  end
  if args.moreNights and not nights.free(db, stay.room, dates, booking.id, stay.hold) then
    refuse(t("The {room} is not free until {date}.", { room = t(booking.roomName), date = display(dates.to) }))
  end
  if moves then
    stays.check_dates(db, dates, begun)
  end
  local room, quote = stays.check_room(db, stay, booking.id)
  local total, prices = reprice(db, booking, room, dates, quote.prices)
  -- Moving a stay must not buy back a free cancellation that has run out.
  local free_until = bookings.free_until(dates)
  free_until = booking.freeUntil < db.today and booking.freeUntil or free_until
  local excess = bookings.kept(booking) - total
  return {
    endsHold = not nights.free(db, room.id, dates, booking.id),
    to = { id = booking.id, room = room.id, roomName = room.name, dates = dates, guests = stay.guests,
      total = total, prices = prices, freeUntil = free_until },
    words = words.stay(room.name, dates, stay.guests),
    figures = {
      { label = t("Was"), value = bookings.stay(booking) .. ", " .. booking.total },
      { label = t("Free cancellation"), value = words.free_until(free_until, db.today) },
      { label = t("New total"), value = total },
      excess > money(0) and { label = t("Refund"), value = excess } or nil,
    },
  }
end
