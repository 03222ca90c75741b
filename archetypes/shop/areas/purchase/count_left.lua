-- What stays on a line when some are taken out. With no count, all are.
---@param args { line: string, count: integer? }
---@param db table
return function(args, db)
  local held = db.cartLine.get(args.line).qty
  local left = held - (args.count or held)
  if left < 0 then
    refuse("count", ("Your cart holds only %d."):format(held))
  end
  return { left = left, some = left > 0 and ("%d of %d × "):format(args.count, held) or "" }
end
