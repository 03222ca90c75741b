-- Wording that several rules share.
local words = {}

---"1 night", "3 nights"
---@param count integer
---@param noun string
function words.count(count, noun)
  return ("%d %s%s"):format(count, noun, count == 1 and "" or "s")
end

---@param dates { from: string, to: string }
function words.nights(dates)
  return words.count(days_between(dates.from, dates.to), "night")
end

---The room, the dates and the party of a hold or a booking.
function words.stay(room_name, dates, guests)
  return ("%s, %s (%s), %s"):format(room_name, display(dates), words.nights(dates), words.count(guests, "guest"))
end

local NO_DEPOSIT = {
  unpaid = "The deposit did not come in time.",
  declined = "The deposit’s payment did not go through.",
  unavailable = "We could not take the deposit online, and nothing was charged.",
}

---Why a booking expired.
function words.no_deposit(payment)
  return NO_DEPOSIT[payment.cause or "unpaid"]
end

return words
