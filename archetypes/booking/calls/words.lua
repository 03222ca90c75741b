-- Wording that several rules share.
local words = {}

---"1 night", "3 nights"
---@param dates { from: string, to: string }
function words.nights(dates)
  return t("{count, plural, one {# night} other {# nights}}", { count = days_between(dates.from, dates.to) })
end

---The room, the dates and the party of a hold or a booking.
---@param room_name string  As it is stored
function words.stay(room_name, dates, guests)
  local party = t("{count, plural, one {# guest} other {# guests}}", { count = guests })
  return ("%s, %s (%s), %s"):format(t(room_name), display(dates), words.nights(dates), party)
end

---A hold's stay, worded afresh, since its stored name is in the first language.
function words.hold(db, hold)
  local room = db.room.get(hold.room)
  return room and words.stay(room.name, hold.dates, hold.guests) or t(hold.name)
end

---How long cancelling costs nothing.
function words.free_until(date, today)
  return date >= today and t("Until {date}", { date = display(date) }) or t("No longer")
end

---How money goes back, or "" if none does.
---@param how { toCard: table, byHand: table }?
function words.refund(how)
  local ways = {}
  if how and how.toCard > money(0) then
    table.insert(ways, t("{amount} goes back to the card that paid it, once Stripe confirms it.", { amount = how.toCard }))
  end
  if how and how.byHand > money(0) then
    table.insert(ways, t("{amount} is paid back by the house.", { amount = how.byHand }))
  end
  return table.concat(ways, " ")
end

---What a reminder stores when the visitor gave it no words.
words.USUAL_REMINDER = "You asked us to remind you about your stay"

---The visitor's own words stay as they are.
function words.reminder(reminder)
  return reminder.text == words.USUAL_REMINDER and t("You asked us to remind you about your stay") or reminder.text
end

---Why a booking expired.
function words.no_deposit(payment)
  local causes = {
    unpaid = t("The deposit did not come in time."),
    declined = t("The deposit’s payment did not go through."),
    unavailable = t("We could not take the deposit online, and nothing was charged."),
  }
  return causes[payment.cause or "unpaid"]
end

return words
