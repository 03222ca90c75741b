// Stripe's unit is not always a hundredth, nor always the currency's own smallest.
import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, Visitor } from "../support/decant.js";
import { Guesthouse, inDays, Shop } from "./shop.js";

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

const inDinars = ["spec.json", '"USD"', '"KWD"'];

test("thousandths are rounded down to a ten on the bill, and refunded only so", async (context) => {
  const shop = await new Shop().start({ edits: [inDinars] });
  context.after(() => shop.stop());
  const staff = await shop.signInOwner();
  await staff.write("addDiscount", { code: "odd", amount: 0.004 });
  const order = await shop.order({ discountCode: "odd" });
  assert.deepEqual([order.total, order.rounding], [73.99, 0.006]);
  const session = await eventually(order.session);
  assert.equal(session.amount_total, 73990);
  await shop.tell("checkout.session.completed", shop.stripe.pay(session));
  const odd = await staff.ask("refundOrder", { order: order.id, amount: 1.005, restock: false });
  assert.match(odd["refundOrder.form"].props.prompt, /only multiples of KWD.0\.010/);
});

test("a total that Stripe would refuse is refused before the order", async (context) => {
  const shop = await new Shop().start();
  context.after(() => shop.stop());
  const staff = await shop.signInOwner();
  await staff.write("addDiscount", { code: "post", freeDelivery: true });
  const costs = (price) => staff.write("changePrice", { product: "ridge-fleece", price });
  const buyer = new Visitor(shop.url);
  await buyer.write("addToCart", { product: "ridge-fleece", variant: "ridge-fleece-blue-small" });
  const address = { street: "12 Alder Way", city: "Portland", postcode: "97205", country: "US" };
  const answers = { name: "Ada", email: "ada@example.com", ...address, discountCode: "post" };
  for (const [price, said] of [
    [0.49, /least that can be paid online is \$0\.50/],
    [0.5, /Place an order for \$0\.50/],
    [999999.99, /Place an order for \$999,999\.99/],
    [1000000, /most that can be paid online is \$999,999\.99/],
  ]) {
    await costs(price);
    assert.match(JSON.stringify((await buyer.ask("checkout", answers)).checkout), said);
  }
});

test("a deposit is made into an amount that Stripe takes, or left for arrival", async (context) => {
  const house = await new Guesthouse().start({ edits: [inDinars], settings: { least: 0.95 } });
  context.after(() => house.stop());
  const staff = await house.signInOwner();
  for (const [day, rate, deposit, status] of [
    [60, 1, 0, "confirmed"],
    [70, 1.106, 0.99, "held"],
    [80, 200000, 99999.99, "held"],
  ]) {
    const dates = `${inDays(day)}/${inDays(day + 3)}`;
    await staff.write("changeRate", { room: "garden", rate, dates });
    const booking = await house.order({ dates });
    assert.deepEqual([booking.deposit, booking.status], [deposit, status]);
  }
});
