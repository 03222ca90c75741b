-- Starts a dated sale, or ends it. While one is on, `compareAt` holds the regular price.
---@param args { variant: string, on: boolean }
---@param db table
return function(args, db)
  local variant = db.variant.get(args.variant)
  local change = { id = variant.id, salePrice = null, saleStarts = null }
  if args.on and variant.salePrice then
    change.price, change.compareAt = variant.salePrice, variant.price
  elseif not args.on then
    change.price, change.compareAt, change.saleEnds = variant.compareAt, null, null
  end
  return db.variant.update(change)
end
