-- Buyers may type a code in any case.
---@param args { row: table }
return function(args)
  return { code = args.row.code:upper() }
end
