-- What a new shop has still to do, or nothing once it has done it all.
---@param args { look: table, pages: table[], online: boolean }
---@param db table
return function(args, db)
  local reworded = false
  for _, page in ipairs(args.pages) do
    reworded = reworded or page.reworded
  end
  local countries = db.destination.count {}
  local events = {
    { title = "Put products on sale", text = "Add or import them under Products.",
      done = db.variant.get { published = true, price = { gte = 0 } } ~= nil },
    { title = "Choose the name, logo and colour", done = args.look._changed },
    { title = "Reword the returns policy, terms and privacy page", text = "They are examples.", done = reworded },
    { title = "Set countries, delivery rates and taxes", done = countries > 0,
      text = ("Countries served: %d. Taxes: %d. Check them under Rates and codes."):format(countries, db.tax.count {}) },
    { title = "Place an order yourself", done = db.order.list { limit = 1 }[1] ~= nil,
      text = args.online and "It is paid at Stripe." or "Orders are paid on delivery, until Stripe is switched on." },
  }
  for _, event in ipairs(events) do
    if not event.done then
      return events
    end
  end
end
