-- What a new stay would cost, for a confirmation. Refuses one that cannot be had.
local bookings = require("bookings")
local house = require("house")
local stays = require("stays")
local words = require("words")

---The house's share of the total, as near as Stripe takes it. One too small is paid on arrival.
local function deposit_for(total, terms)
  if not terms or not terms.online then
    return money(0)
  end
  local deposit = terms.step * (math.min(total * house.DEPOSIT, terms.most).minor // terms.step.minor)
  return deposit >= terms.least and deposit or money(0)
end

---@param args { room: string, dates: table, guests: integer, terms: table? }
---@param db table
return function(args, db)
  stays.check_dates(db, args.dates)
  local room, quote = stays.check_room(db, args, stays.own_hold(db))
  local deposit = deposit_for(quote.total, args.terms)
  local free_until = bookings.free_until(args.dates)

  local figures = {
    { label = t("Arrive"), value = args.dates.from },
    { label = t("Leave"), value = args.dates.to },
    { label = t("Free cancellation"), value = words.free_until(free_until, db.today) },
    table.unpack(quote.lines),
  }
  if deposit > money(0) then
    table.insert(figures, { label = t("Deposit, paid online now"), value = deposit })
  end
  table.insert(figures, { label = t("To pay on arrival"), value = quote.total - deposit })
  return {
    stay = { room = room.id, dates = args.dates, guests = args.guests },
    roomName = room.name,
    words = words.stay(room.name, args.dates, args.guests),
    total = quote.total,
    prices = quote.prices,
    deposit = deposit,
    minutes = house.HOLD_MINUTES,
    replaces = stays.own_hold(db) ~= nil,
    figures = figures,
  }
end
