-- The one rule that prices the cart, the confirmation and the order.
local pricing = {}

local INSURANCE_RATE = 0.02
local LEAST_INSURANCE = money(2)

---@param subtotal Money
---@return Money
function pricing.insurance(subtotal)
  local share = subtotal * INSURANCE_RATE
  return share < LEAST_INSURANCE and LEAST_INSURANCE or share
end

---@param destination table
---@param delivery "standard"|"express"|nil
---@param subtotal Money
---@return Money cost, integer days
function pricing.shipping(destination, delivery, subtotal)
  if delivery == "express" then
    return destination.expressRate, destination.expressDays
  end
  local free = destination.freeFrom and subtotal >= destination.freeFrom
  return free and money(0) or destination.standardRate, destination.standardDays
end

--- The visitor's cart at today's prices. A line whose product was withdrawn has no `stock`, and
--- costs nothing.
---@param db table
---@param choices { country: string?, delivery: string?, insurance: boolean? }
---@return table
function pricing.quote(db, choices)
  local quote = { lines = db.cartLine.list {}, subtotal = money(0), insurance = money(0) }
  for _, line in ipairs(quote.lines) do
    local variant = db.variant.get(line.variant)
    line.price = variant and variant.price or money(0)
    line.stock = variant and variant.stock
    line.image = variant and (variant.image or db.product.get(line.product).image)
    line.amount = line.price * line.qty
    quote.subtotal = quote.subtotal + line.amount
  end
  local destination = db.destination.get(choices.country)
  if destination then
    quote.shipping, quote.days = pricing.shipping(destination, choices.delivery, quote.subtotal)
  end
  if choices.insurance then
    quote.insurance = pricing.insurance(quote.subtotal)
  end
  quote.total = quote.subtotal + (quote.shipping or money(0)) + quote.insurance
  return quote
end

return pricing
