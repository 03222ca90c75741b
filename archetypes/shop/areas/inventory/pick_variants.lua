-- The variants that staff meant, with what they hold now. A count is of one; a price may be for all.
---@param args { product: string, variant: string?, color: any, size: any, field: "price"|"stock" }
---@param db table
return function(args, db)
  local product = db.product.get(args.product)
  local wanted = args.variant and { id = args.variant } or { color = args.color, size = args.size }
  wanted.product = product.id
  local fitting = db.variant.list { where = wanted }
  local all = db.variant.list { product = product.id }
  if #all == 0 then
    refuse(nil, product.name .. " has nothing to sell here.")
  elseif #fitting == 0 or (#fitting > 1 and args.field == "stock") then
    local options = {}
    for _, variant in ipairs(#fitting > 0 and fitting or all) do
      table.insert(options, { value = variant.id, label = variant.name })
    end
    refuse("variant", "Which " .. product.name .. "?", options)
  end

  local picked = { ids = {}, figures = {}, name = product.name }
  for _, variant in ipairs(fitting) do
    table.insert(picked.ids, variant.id)
    table.insert(picked.figures, { label = #all > 1 and variant.name .. ", now" or "Now", value = variant[args.field] })
  end
  if #fitting < #all then
    picked.name = product.name .. " (" .. (#fitting == 1 and fitting[1].name or #fitting .. " options") .. ")"
  end
  return picked
end
