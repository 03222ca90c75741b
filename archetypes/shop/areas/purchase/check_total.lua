-- Refuses a total that cannot be paid online, before any stock is taken for it.
---@param args { total: Money, terms: { online: boolean, least: Money?, most: Money? } }
return function(args)
  local total, terms = args.total, args.terms
  if terms.online and total > money(0) and total < terms.least then
    refuse(nil, t("This comes to {total}, and the least that can be paid online is {least}. Please add to your cart.",
      { total = total, least = terms.least }))
  elseif terms.online and total > terms.most then
    refuse(nil, t("This comes to {total}, and the most that can be paid online is {most}. Please split your order.",
      { total = total, most = terms.most }))
  end
  return true
end
