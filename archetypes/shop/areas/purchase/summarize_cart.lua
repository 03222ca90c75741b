-- The cart as a list with its totals. `figures` is what a confirmation is bound to.
local pricing = require("pricing")

---@param args table  the choices that `pricing.quote` takes
---@param db table
return function(args, db)
  local quote = pricing.quote(db, args)
  if #quote.lines == 0 then
    return { items = {}, total = money(0) }
  end

  for _, line in ipairs(quote.lines) do
    line.subtitle = line.qty .. " × " .. line.price
    if line.stock < line.qty then
      line.badge = line.stock <= 0 and t("Sold out") or t("Only {count} left", { count = line.stock })
    end
    line.stock, line.taxable, line.taxClass, line.paid = nil, nil, nil, nil
  end

  local facts = pricing.charges(quote)
  if #facts > 0 then
    table.insert(facts, { label = t("Total"), value = quote.total })
  end
  table.insert(facts, 1, { label = t("Subtotal"), value = quote.subtotal })
  return { items = quote.lines, facts = facts, figures = pricing.bill(quote, quote.lines), total = quote.total }
end
