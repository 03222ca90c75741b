-- A visitor has one opinion of a product: the latest.
---@param args { product: string, reaction: "like"|"dislike" }
---@param db table
return function(args, db)
  db.reaction.delete { product = args.product }
  return db.reaction.insert(args)
end
