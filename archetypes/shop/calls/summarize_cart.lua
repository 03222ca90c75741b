-- The cart as a list with its totals. `figures` is what a confirmation is bound to.
local pricing = require("pricing")

---@param args { country: string?, delivery: string?, insurance: boolean? }
---@param db table
return function(args, db)
  local quote = pricing.quote(db, args)
  if #quote.lines == 0 then
    return { items = {}, total = money(0) }
  end

  local figures = {}
  for _, line in ipairs(quote.lines) do
    line.subtitle = line.qty .. " × " .. line.price
    if (line.stock or 0) < line.qty then
      line.badge = (line.stock or 0) == 0 and "Sold out" or "Only " .. line.stock .. " left"
    end
    table.insert(figures, { label = line.qty .. " × " .. line.name, value = line.amount })
  end

  local facts = { { label = "Subtotal", value = quote.subtotal } }
  local function charge(label, value)
    table.insert(facts, { label = label, value = value })
    table.insert(figures, { label = label, value = value })
  end
  if quote.shipping then
    charge(args.delivery == "express" and "Express delivery" or "Standard delivery", quote.shipping)
  end
  if args.insurance then
    charge("Insurance", quote.insurance)
  end
  if #facts > 1 then
    charge("Total", quote.total)
  end
  return { items = quote.lines, facts = facts, figures = figures, total = quote.total }
end
