-- Delivers a reminder, and forgets it.
---@param args { reminder: string }
---@param db table
return function(args, db)
  local reminder = db.reminder.delete(args.reminder)
  db.trail.notify { text = "Reminder: " .. reminder.text }
  if reminder.email then
    db.mail.send { to = reminder.email, template = "reminder", about = reminder.text }
  end
end
