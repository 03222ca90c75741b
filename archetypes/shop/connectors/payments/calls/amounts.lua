-- Money as Stripe counts it, which for some currencies is not in their own minor unit.
local amounts = {}

local WHOLE = "BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF"
local THOUSANDTHS = "BHD JOD KWD OMR TND"
-- Stripe's smallest charge, where that is not 50 of its units.
local LEAST = {
  AED = 200, BGN = 100, CZK = 1500, DKK = 250, GBP = 30, HKD = 400, HUF = 17500,
  MXN = 1000, MYR = 200, NOK = 300, PLN = 200, RON = 200, SEK = 300, THB = 1000,
}
local USUAL_LEAST = 50
-- Its largest, where that is not eight digits.
local MOST = { IDR = 999999999999 }
local USUAL_MOST = 99999999

local function units_in_one(db)
  local code = db.business.currency
  return WHOLE:find(code, 1, true) and 1 or THOUSANDTHS:find(code, 1, true) and 1000 or 100
end

function amounts.currency(db)
  return db.business.currency:lower()
end

---@param amount Money
---@return integer
function amounts.to_stripe(db, amount)
  return amount.minor * units_in_one(db) // money(1).minor
end

---@param units integer
---@return Money
function amounts.from_stripe(db, units)
  return money(units) / units_in_one(db)
end

--- Stripe takes only multiples of this. Thousandths must end in 0.
---@return Money
function amounts.step(db)
  local smallest = money(1) / money(1).minor
  return math.max(smallest, money(units_in_one(db) == 1 and 1 or 0.01))
end

--- The smallest and the largest amount that Stripe charges.
---@return Money least, Money most
function amounts.limits(db)
  local code, step = db.business.currency, amounts.step(db)
  local units = amounts.to_stripe(db, step)
  local least = db.settings.least and money(db.settings.least) or step * math.ceil((LEAST[code] or USUAL_LEAST) / units)
  local most = db.settings.most and money(db.settings.most) or step * ((MOST[code] or USUAL_MOST) // units)
  return least, most
end

return amounts
