-- Keeps an appointment to the whole hours that are free.
return function(args, db)
  local row, free = args.row, {}
  for hour = 9, 16 do
    local time = ("%02d:00"):format(hour)
    local holder = db.appointment.get { day = row.day, time = time }
    if not holder or holder.id == row.id then
      if time == row.time then
        return
      end
      table.insert(free, { value = time, label = display(time) })
    end
  end
  if args.action ~= "remove" then
    refuse("time", "Choose one of the free times.", free)
  end
end
