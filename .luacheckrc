std = "lua54"
max_line_length = 130
-- What Decant gives a rule: see docs/calls.md.
read_globals = {
  "refuse", "money", "display", "matches", "null", "t", "write_for",
  "add_days", "add_minutes", "date_of", "days_between", "timestamp_of", "weekday",
}
