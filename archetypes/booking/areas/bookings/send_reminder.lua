-- Delivers a reminder, and forgets it.
local words = require("words")

---@param args { reminder: string }
---@param db table
return function(args, db)
  local reminder = db.reminder.delete(args.reminder)
  db.trail.notify { text = t("Reminder: {about}", { about = words.reminder(reminder) }) }
  if reminder.email then
    write_for(reminder.email)
    db.mail.send { to = reminder.email, template = "reminder", about = words.reminder(reminder) }
  end
end
