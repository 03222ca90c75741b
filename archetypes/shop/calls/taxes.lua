-- The taxes on an order, by where it goes and the class of each of its goods.
local taxes = {}

local NOTHING = money(0)

--- Of the taxes that do not stack, and of those of one name that do, the one for that very class
--- wins, and then the one with the longest prefix of the postcode.
---@param db table
---@param place { country: string, postcode: string? }
---@param class string?
---@return table[]
function taxes.due(db, place, class)
  local written = (place.postcode or ""):upper():gsub("[ -]", "")
  local due, ranks, slots = {}, {}, {}
  for _, tax in ipairs(db.tax.list { destination = place.country, order = "stacks" }) do
    local prefix, kind = (tax.postcodes or ""):upper(), tax.stacks and tax.name or ""
    local rank = #prefix + (tax.class and 100 or 0)
    local is_for_it = not tax.class or tax.class:lower() == (class or ""):lower()
    if is_for_it and written:sub(1, #prefix) == prefix and rank > (ranks[kind] or -1) then
      slots[kind] = slots[kind] or #due + 1
      due[slots[kind]], ranks[kind] = tax, rank
    end
  end
  return due
end

--- Each tax's share of an amount that holds those of them that are included.
local function shares(due)
  local gross, each = 100, {}
  for _, tax in ipairs(due) do
    gross = gross + (tax.included and tax.percent or 0)
  end
  for place, tax in ipairs(due) do
    each[place] = tax.percent / gross
  end
  return each
end

--- A discount lowers all goods in proportion. Each tax is rounded once, and each line is given what
--- is `paid` for it.
---@param db table
---@param place { country: string, postcode: string? }
---@param quote table
---@return { label: string, amount: Money, included: boolean }[]
function taxes.charge(db, place, quote)
  local kept = quote.subtotal > NOTHING and 1 - quote.discount / quote.subtotal or 1
  local charged, by_id = {}, {}
  local function levy(amount, class, is_delivery)
    local due, added = taxes.due(db, place, class), 0
    for at, share in ipairs(shares(due)) do
      local tax = due[at]
      if share > 0 and (tax.onDelivery or not is_delivery) then
        if not by_id[tax.id] then
          by_id[tax.id] = { tax = tax, base = NOTHING, share = share }
          table.insert(charged, by_id[tax.id])
        end
        by_id[tax.id].base = by_id[tax.id].base + amount * (share / by_id[tax.id].share)
        added = added + (tax.included and 0 or share)
      end
    end
    return added
  end

  local classes, amounts = {}, {}
  for _, line in ipairs(quote.lines) do
    local class = line.taxClass or ""
    if line.taxable then
      table.insert(classes, not amounts[class] and class or nil)
      amounts[class] = (amounts[class] or NOTHING) + line.amount
    end
  end
  local added = {}
  for _, class in ipairs(classes) do
    added[class] = levy(amounts[class] * kept, class)
  end
  for _, line in ipairs(quote.lines) do
    line.paid = line.amount * (kept * (1 + (line.taxable and added[line.taxClass or ""] or 0)))
  end
  if (quote.shipping or NOTHING) + quote.insurance > NOTHING then
    levy((quote.shipping or NOTHING) + quote.insurance, nil, true)
  end

  -- An order keeps these labels, so their numbers are not written the visitor's way.
  write_for("staff")
  for at, each in ipairs(charged) do
    local label = ("%s (%s%%)"):format(each.tax.name, display(each.tax.percent))
    charged[at] = { label = label, amount = each.base * each.share, included = each.tax.included }
  end
  write_for()
  return charged
end

return taxes
