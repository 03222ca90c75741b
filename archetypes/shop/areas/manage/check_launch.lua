-- What a new shop has still to do, or nothing once it has done it all, or is plainly open.
local ORDERS_WHEN_OPEN = 10
local POLICIES = { ["/support/returns"] = true, ["/support/terms"] = true, ["/support/privacy"] = true }

---@param args { look: table, pages: table[], online: boolean }
---@param db table
return function(args, db)
    if db.order.list { limit = ORDERS_WHEN_OPEN }[ORDERS_WHEN_OPEN] then
    return nil
  end
  local examples = {}
  for _, page in ipairs(args.pages) do
    table.insert(examples, POLICIES[page.href] and not page.reworded and t(page.title) or nil)
  end
  local countries, taxes = db.destination.count {}, db.tax.count {}
  local has_ordered = db.order.list { limit = 1 }[1] ~= nil
local events = {
    { title = t("Put products on sale"), text = t("Add or import them under Products."),
      done = db.variant.get { published = true, price = { gte = 0 } } ~= nil },
    { title = t("Choose the name, logo and colour"), done = args.look._changed },
    { title = t("Reword the policies"), done = #examples == 0,
      text = #examples > 0 and t("Still examples: {pages}", { pages = display(examples) }) or nil },
    { title = t("Set countries, delivery rates and taxes"), done = countries > 0 and (taxes > 0 or has_ordered),
      text = t("Countries served: {countries}. Taxes: {taxes}. Check them under Rates and codes.",
        { countries = tostring(countries), taxes = tostring(taxes) }) },
    { title = t("Place an order yourself"), done = has_ordered,
      text = args.online and t("It is paid at Stripe.") or t("Orders are paid on delivery, until Stripe is switched on.") },
  }
  local left = 0
  for _, event in ipairs(events) do
    left = left + (event.done and 0 or 1)
  end
  return left > 0 and { title = t("{left} of {all} steps left", { left = left, all = #events }), events = events } or nil
end
