// Stripe's unit is not always a hundredth, nor always the currency's own smallest.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually } from "../support/decant.js";
import { Shop } from "./shop.js";

for (const [currency, units] of Object.entries({ JPY: 74, ISK: 7400 })) {
  test(`74 ${currency} is ${units} at Stripe, and is taken as paid`, async (context) => {
    const shop = new Shop();
    context.after(() => shop.stop());
    await shop.start({
      edits: [
        ["spec.json", '"USD"', `"${currency}"`],
        ["seed/variant.json", '"price": 12.5', '"price": 12'],
      ],
    });
    const order = await shop.order();
    const session = await eventually(order.session);
    assert.deepEqual([session.currency, session.amount_total], [currency.toLowerCase(), units]);
    await shop.deliver(shop.stripe.event("checkout.session.completed", shop.stripe.pay(session)));
    await eventually(async () => assert.equal((await order.now()).payment, "paid"));
  });
}
