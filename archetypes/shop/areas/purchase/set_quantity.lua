-- A quantity of zero takes the line out.
---@param args { line: string, qty: integer }
---@param db table
return function(args, db)
  if args.qty == 0 then
    return db.cartLine.delete { id = args.line }
  end
  return db.cartLine.update { id = args.line, qty = args.qty }
end
