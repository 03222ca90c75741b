-- Adds to the cart's line for this variant, or starts one.
---@param args { line: { name: string, product: string, variant: string, qty: integer } }
---@param db table
return function(args, db)
  local held = db.cartLine.list { variant = args.line.variant }[1]
  if held then
    return db.cartLine.update { id = held.id, qty = held.qty + args.line.qty }
  end
  return db.cartLine.insert(args.line)
end
