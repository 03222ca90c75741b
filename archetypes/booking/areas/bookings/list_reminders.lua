-- The visitor's reminders, the next first.
local words = require("words")

---@param db table
return function(_, db)
  local reminders = db.reminder.list { order = "at", limit = 50 }
  for _, reminder in ipairs(reminders) do
    reminder.title = words.reminder(reminder)
  end
  return reminders
end
