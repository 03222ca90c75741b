-- A postcode pattern that does not accept its own example would stop every order.
---@param args { action: string, row: table }
return function(args)
  local row = args.row
  if args.action ~= "remove" and row.postcodePattern and not matches(row.postcodeExample or "", row.postcodePattern) then
    refuse("postcodeExample", t("Give an example that the pattern accepts."))
  end
  return { id = (row.id or refuse("id", t("Give the country’s two-letter code."))):upper() }
end
