-- Refuses a postcode pattern that does not accept its own example, since it would stop every order.
---@param args { pattern: string?, example: string? }
return function(args)
  if args.pattern and not (args.example and matches(args.example, args.pattern)) then
    refuse("postcodeExample", "Give an example that the pattern accepts.")
  end
  return true
end
