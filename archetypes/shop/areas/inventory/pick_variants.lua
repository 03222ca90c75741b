-- The variants that staff meant, with what they hold now. A count is of one; a price may be for all.
---@param args { product: string, variant: string?, color: any, size: any, field: "price"|"stock" }
---@param db table
return function(args, db)
  local product = db.product.get(args.product)
  local wanted = args.variant and { id = args.variant } or { color = args.color, size = args.size }
  wanted.product = product.id
  local fitting = db.variant.list { where = wanted }
  local all = db.variant.list { product = product.id }
  local name = t(product.name)
  if #all == 0 then
    refuse(nil, t("{product} has nothing to sell here.", { product = name }))
  elseif #fitting == 0 or (#fitting > 1 and args.field == "stock") then
    local options = {}
    for _, variant in ipairs(#fitting > 0 and fitting or all) do
      table.insert(options, { value = variant.id, label = t(variant.name) })
    end
    refuse("variant", t("Which {product}?", { product = name }), options)
  end

  local picked = { ids = {}, figures = {}, name = name }
  for _, variant in ipairs(fitting) do
    table.insert(picked.ids, variant.id)
    local label = #all > 1 and t("{option}, now", { option = t(variant.name) }) or t("Now")
    table.insert(picked.figures, { label = label, value = variant[args.field] })
  end
  if #fitting < #all then
    picked.name = #fitting == 1 and name .. " (" .. t(fitting[1].name) .. ")"
      or t("{product} ({count} options)", { product = name, count = tostring(#fitting) })
  end
  return picked
end
