-- Money as Stripe counts it, which for some currencies is not in their own minor unit.
local amounts = {}

local WHOLE = "BIF CLP DJF GNF JPY KMF KRW MGA PYG RWF VND VUV XAF XOF XPF"
local THOUSANDTHS = "BHD JOD KWD OMR TND"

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

return amounts
