-- Tells staff what a buyer has done to an order.
local orders = require("orders")

---@param args { order: string, what: "cancelled"|"readdressed"|"returning", words: string? }
---@param db table
return function(args, db)
  write_for("staff")
  -- Each ends the mail's subject, after "the buyer".
  local deeds = {
    cancelled = t("has cancelled it"),
    readdressed = t("has corrected its address"),
    returning = t("asks to return it"),
  }
  orders.mail(db, "staff", "buyer_changed", db.order.get(args.order), { what = deeds[args.what], words = args.words })
end
