-- Variants that share a count each hold a copy of it, which only set_stock.lua keeps alike.
---@param args { row: table, old: table? }
return function(args)
  local row, old = args.row, args.old
  if old and old.stockPool and row.stockPool == old.stockPool and row.stock ~= old.stock then
    refuse("stock", t("This count is shared with other variants. Use “Change stock”."))
  end
end
