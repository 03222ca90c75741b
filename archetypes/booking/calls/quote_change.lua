-- What a booking would become, for a confirmation. Refuses a change that cannot be made.
local bookings = require("bookings")
local nights = require("nights")
local stays = require("stays")
local words = require("words")

local function check_changeable(db, booking)
  bookings.check_open(booking)
  if booking.status == "held" then
    refuse("Please pay the deposit first, or cancel and book again.")
  elseif booking.dates.to < db.today then
    refuse("That stay is over.")
  end
end

---A longer stay in the same room adds only its new nights. Any other is priced afresh.
local function new_total(db, booking, room, dates, fresh)
  local was = booking.dates
  if room.id ~= booking.room or dates.from > was.from or dates.to < was.to then
    return fresh
  end
  local total = booking.total
  for _, added in ipairs { { from = dates.from, to = was.from }, { from = was.to, to = dates.to } } do
    total = added.from < added.to and total + stays.quote(db, room, added).total or total
  end
  return total
end

---@param args { booking: string, room: string?, dates: table?, guests: integer?, moreNights: integer? }
---@param db table
return function(args, db)
  local booking = db.booking.get(args.booking)
  check_changeable(db, booking)
  local was = booking.dates
  local dates = args.dates or { from = was.from, to = add_days(was.to, args.moreNights or 0) }
  local stay = { room = args.room or booking.room, dates = dates, guests = args.guests or booking.guests }
  local moves = dates.from ~= was.from or dates.to ~= was.to
  if not moves and stay.room == booking.room and stay.guests == booking.guests then
    refuse("dates", "You have the " .. bookings.stay(booking) .. ". Which dates, room or number of guests would you like?")
  end

  local begun = was.from <= db.today
  if begun and (dates.from ~= was.from or dates.to < was.to or stay.room ~= booking.room) then
    refuse("Your stay has begun, so it can only be made longer here. For anything else, please ask at the desk.")
  end
  if args.moreNights and not nights.free(db, stay.room, dates, booking.id) then
    refuse(("The %s is not free until %s."):format(booking.roomName, display(dates.to)))
  end
  if moves then
    stays.check_dates(db, dates, begun)
  end
  local room, quote = stays.check_room(db, stay, booking.id)
  local total = new_total(db, booking, room, dates, quote.total)
  -- Moving a stay must not buy back a free cancellation that has run out.
  local free_until = bookings.free_until(dates)
  free_until = booking.freeUntil < db.today and booking.freeUntil or free_until
  return {
    to = { id = booking.id, room = room.id, roomName = room.name, dates = dates, guests = stay.guests,
      total = total, freeUntil = free_until },
    words = words.stay(room.name, dates, stay.guests),
    figures = {
      { label = "Was", value = bookings.stay(booking) .. ", " .. booking.total },
      { label = "Free cancellation", value = free_until >= db.today and "Until " .. display(free_until) or "No longer" },
      { label = "New total", value = total },
    },
  }
end
