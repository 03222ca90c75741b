-- Refuses a total that cannot be paid online, before any stock is taken for it.
---@param args { total: Money, terms: { online: boolean, least: Money?, most: Money? } }
return function(args)
  local total, terms = args.total, args.terms
  if terms.online and total > money(0) and total < terms.least then
    refuse(nil, ("This comes to %s, and the least that can be paid online is %s. Please add to your cart.")
      :format(total, terms.least))
  elseif terms.online and total > terms.most then
    refuse(nil, ("This comes to %s, and the most that can be paid online is %s. Please split your order.")
      :format(total, terms.most))
  end
  return true
end
