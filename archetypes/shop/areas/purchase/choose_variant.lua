-- The one variant that was meant, if there is enough of it. When several fit, the visitor chooses.
local stock = require("stock")

---@param variants table[]
---@return { value: string, label: string }[]
local function in_stock(variants)
  local options = {}
  for _, variant in ipairs(variants) do
    if stock.left(variant) > 0 then
      table.insert(options, { value = variant.id, label = t(variant.name) .. " – " .. variant.price })
    end
  end
  return options
end

---@param args { product: string, variant: string?, qty: integer, color: any, size: any }
---@param db table
return function(args, db)
  local product = db.product.get(args.product)
  local all = db.variant.list { product = product.id }
  local available = in_stock(all)
  local values = { product = t(product.name), place = product.soldAt }
  if #all == 0 and product.soldAt then
    refuse(nil, t("{product} is sold at {place}", values))
  elseif #all == 0 then
    refuse(nil, product.goesWith and t("{product} is a set: add each part that you want.", values)
      or t("{product} is not for sale yet.", values))
  elseif #available == 0 then
    refuse(nil, stock.shortage(product.name, 0))
  end

  local wanted = args.variant and { id = args.variant } or { color = args.color, size = args.size }
  wanted.product = product.id
  local fitting = db.variant.list { where = wanted }
  if #fitting == 0 then
    refuse("variant", t("{product} does not come that way. Which of these would you like?", values), available)
  elseif #in_stock(fitting) == 0 then
    refuse("variant", t("That one is sold out. Which of these would you like?"), available)
  elseif #fitting > 1 then
    refuse("variant", t("Which {product} would you like?", values), in_stock(fitting))
  end

  local variant = fitting[1]
  local name = #all > 1 and product.name .. " (" .. variant.name .. ")" or product.name
  local held = stock.in_cart(db, variant)
  if held + args.qty > stock.left(variant) then
    local already = held > 0 and " " .. t("Your cart already has {count}.", { count = tostring(held) }) or ""
    refuse("qty", stock.shortage(name, stock.left(variant)) .. already)
  end
  return { name = t(name), storedName = name, variant = variant.id, price = variant.price, amount = variant.price * args.qty }
end
