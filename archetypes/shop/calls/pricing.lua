-- The one rule that prices the cart, the confirmation, the order and the payment.
local delivery = require("delivery")
local discounts = require("discounts")
local stock = require("stock")
local taxes = require("taxes")

local pricing = {}

local INSURANCE_RATE = 0.02
local LEAST_INSURANCE = money(2)
local NOTHING = money(0)

---@param subtotal Money
---@return Money
function pricing.insurance(subtotal)
  local share = subtotal * INSURANCE_RATE
  return share < LEAST_INSURANCE and LEAST_INSURANCE or share
end

--- A line whose product was withdrawn has no stock, and costs nothing.
local function price_goods(db, quote)
  for _, line in ipairs(quote.lines) do
    local variant = db.variant.get(line.variant)
    line.price = variant and variant.price or NOTHING
    line.amount = line.price * line.qty
    line.stock = stock.left(variant)
    if variant then
      line.sku = variant.sku
      line.image = variant.image or db.product.get(line.product).image
      quote.ships = quote.ships or variant.ships ~= false
      line.taxable, line.taxClass = variant.taxable ~= false, variant.taxClass
    end
    quote.subtotal = quote.subtotal + line.amount
  end
end

--- The visitor's cart at today's prices. With no country there is no `shipping` and no tax yet.
--- A code that does not apply takes nothing off, and `codeRefused` says why.
---@param db table
---@param choices { country: string?, postcode: string?, delivery: string?, insurance: boolean?,
---                 discountCode: string?, step: Money? }  the total is rounded down to a `step`
---@return table
function pricing.quote(db, choices)
  local quote = {
    lines = db.cartLine.list {}, delivery = choices.delivery or "standard",
    subtotal = NOTHING, discount = NOTHING, insurance = NOTHING, tax = NOTHING, taxes = {},
  }
  price_goods(db, quote)

  local discount, reason = discounts.find(db, choices.discountCode, quote.subtotal)
  quote.codeRefused = reason
  if discount then
    quote.discountId, quote.discountCode = discount.id, discount.code
    quote.discount = discounts.saving(discount, quote.subtotal)
  end
  if choices.insurance then
    quote.insurance = pricing.insurance(quote.subtotal)
  end

  local goods = quote.subtotal - quote.discount
  local destination = db.destination.get(choices.country)
  if destination then
    quote.shipping, quote.days = delivery.terms(db.zone.get(destination.zone), quote.delivery, goods)
    local waived = discount and discount.freeDelivery and quote.delivery == "standard"
    if quote.shipping and (waived or not quote.ships) then
      quote.shipping = NOTHING
    end
        quote.taxes = taxes.charge(db, choices, quote)
  end
  quote.total = goods + (quote.shipping or NOTHING) + quote.insurance
  for _, tax in ipairs(quote.taxes) do
    quote.tax = quote.tax + tax.amount
    quote.total = quote.total + (tax.included and NOTHING or tax.amount)
  end
  if #quote.taxes == 1 then
    quote.taxName, quote.taxIncluded = quote.taxes[1].label, quote.taxes[1].included
  end
local step = choices.step
  quote.rounding = step and quote.total - step * (quote.total.minor // step.minor) or NOTHING
  quote.total = quote.total - quote.rounding
  return quote
end

--- What stands between the goods and the total, for a quote or for an order.
---@param priced table
---@return { label: string, value: Money }[]
function pricing.charges(priced)
  local charges = {}
  local function charge(applies, label, value)
    if applies then
      table.insert(charges, { label = label, value = value })
    end
  end
  charge(priced.discountCode, t("Discount ({code})", { code = priced.discountCode or "" }), -priced.discount)
  charge(priced.shipping, priced.delivery == "express" and t("Express delivery") or t("Standard delivery"), priced.shipping)
  charge(priced.insurance > NOTHING, t("Insurance"), priced.insurance)
  local lone = { { label = priced.taxName, amount = priced.tax, included = priced.taxIncluded } }
  for _, tax in ipairs(priced.taxName and lone or priced.taxes or {}) do
    charge(true, tax.included and t("Includes {tax}", { tax = t(tax.label) }) or t(tax.label), money(tax.amount))
  end
  charge(priced.rounding > NOTHING, t("Rounding"), -priced.rounding)
  return charges
end

--- Each line, each charge and the total.
---@param priced table
---@param lines table[]
---@param bottom_line string?
---@return { label: string, value: Money }[]
function pricing.bill(priced, lines, bottom_line)
  local bill = {}
  for _, line in ipairs(lines) do
    table.insert(bill, { label = line.qty .. " × " .. t(line.name), value = line.price * line.qty })
  end
  for _, charge in ipairs(pricing.charges(priced)) do
    table.insert(bill, charge)
  end
  table.insert(bill, { label = bottom_line or t("Total"), value = priced.total })
  return bill
end

return pricing
