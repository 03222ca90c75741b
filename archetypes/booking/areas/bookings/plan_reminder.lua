-- When a reminder would come, and where. Mail goes only to an address that was proved.
local words = require("words")

---@param args { on: string, time: string, about: string? }
---@param db table
return function(args, db)
  local at = timestamp_of(args.on, args.time)
  if at <= db.now then
    refuse(args.on < db.today and "on" or "time", t("{time} has passed. When shall we remind you?", { time = display(at) }))
  end
  return {
    at = at,
    text = args.about or words.USUAL_REMINDER,
    email = db.visitor.email,
  }
end
