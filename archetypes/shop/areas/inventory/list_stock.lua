-- A page of variants with their prices and counts: of the products that fit, or else the scarcest.
local PRODUCTS_SEARCHED = 24

---@param args { text: string?, page: integer }
---@param db table
return function(args, db)
  local query = { where = { untracked = false }, order = "stock", page = args.page }
  if args.text then
    query = { where = { product = {} }, page = args.page }
    for _, product in ipairs(db.product.search { text = args.text, limit = PRODUCTS_SEARCHED }.items) do
      table.insert(query.where.product, product.id)
    end
  end

  local found = db.variant.list(query)
  for place, variant in ipairs(found.items) do
    local product = db.product.get(variant.product)
    local held = variant.untracked and t("Not counted") or t("{count} in stock", { count = tostring(variant.stock) })
    found.items[place] = {
      _entity = "variant",
      id = variant.id,
      product = product.id,
      title = t(product.name),
      subtitle = t(variant.name) .. (variant.sku and " · " .. variant.sku or ""),
      amount = variant.price,
      badge = product.published and variant.published and held or t("{stock}, unpublished", { stock = held }),
      available = true,
    }
  end
  return found
end
