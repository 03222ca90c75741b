-- What stays on a line when some are taken out. With no count, all are.
---@param args { line: string, count: integer? }
---@param db table
return function(args, db)
  local held = db.cartLine.get(args.line).qty
  local left = held - (args.count or held)
  if left < 0 then
    refuse("count", t("Your cart holds only {count}.", { count = tostring(held) }))
  end
  local some = left > 0 and t("{count} of {held}", { count = tostring(args.count), held = tostring(held) }) .. " × " or ""
  return { left = left, some = some }
end
