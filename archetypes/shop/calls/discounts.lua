-- Whether a discount code applies, and what it takes off.
local discounts = {}

--- The code's row, or else why it does not apply.
---@param db table
---@param code string?
---@param subtotal Money
---@return table? discount, string? reason
function discounts.find(db, code, subtotal)
  if not code then
    return nil
  end
  local discount = db.discount.get { code = code:upper() }
  if not discount or (discount.firstDay and db.today < discount.firstDay) then
    return nil, t("We do not know that code.")
  elseif discount.lastDay and db.today > discount.lastDay then
    return nil, t("That code ended on {date}.", { date = display(discount.lastDay) })
  elseif discount.usesLeft == 0 then
    return nil, t("That code has been used up.")
  elseif discount.minimum and subtotal < discount.minimum then
    return nil, t("That code is for goods of {amount} or more.", { amount = discount.minimum })
  end
  return discount
end

--- Never more than the goods cost.
---@param discount table
---@param subtotal Money
---@return Money
function discounts.saving(discount, subtotal)
  local saving = subtotal * ((discount.percent or 0) / 100) + (discount.amount or money(0))
  return saving < subtotal and saving or subtotal
end

--- Takes one of a limited code's uses, or with -1 gives one back. The code may have been renamed.
---@param db table
---@param order table
---@param uses integer
function discounts.use(db, order, uses)
  local discount = order.discountCode and db.discount.get(order.discountId or { code = order.discountCode })
  if discount and discount.usesLeft then
    db.discount.update { id = discount.id, usesLeft = math.max(discount.usesLeft - uses, 0) }
  end
end

return discounts
