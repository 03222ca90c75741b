-- Both answers are given, since wording can only ask whether something is so.
return function(_, db)
  return { online = db.settings.stripe, offline = not db.settings.stripe }
end
