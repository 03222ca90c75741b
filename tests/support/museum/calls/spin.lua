-- Runs until the spec's deadline stops it, so it takes the same time on every machine.
return function()
  while true do end
end
