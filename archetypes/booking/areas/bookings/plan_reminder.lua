-- When a reminder would come, and where. Mail goes only to an address that was proved.
---@param args { on: string, time: string, about: string? }
---@param db table
return function(args, db)
  local at = timestamp_of(args.on, args.time)
  if at <= db.now then
    refuse(args.on < db.today and "on" or "time", display(at) .. " has passed. When shall we remind you?")
  end
  return {
    at = at,
    text = args.about or "You asked us to remind you about your stay",
    email = db.visitor.email,
  }
end
