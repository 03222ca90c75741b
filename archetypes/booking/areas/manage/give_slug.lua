-- Gives a new row an address of its own, made from its name.
---@param args { action: string, row: table }
---@param db table
return function(args, db)
  if args.action == "add" and not args.row.slug then
    local words = args.row.name:lower():gsub("['.]", ""):gsub("[^%w\128-\255]+", "-"):gsub("^-", ""):gsub("-$", "")
    local slug, tries = words, 1
    while slug == "" or db[args.row._entity].get { slug = slug } do
      tries = tries + 1
      slug = words .. "-" .. tries
    end
    return { slug = slug }
  end
end
