return function()
  error("cracked")
end
