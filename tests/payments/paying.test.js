// From the order to the signed event that marks it paid.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, afterEach, before, test } from "node:test";
import { decant, eventually } from "../support/decant.js";
import { keys, Shop, shopWithStripe } from "./shop.js";
import { refusal } from "./stand-in.js";

const shop = new Shop();
const { stripe } = shop;
let staff;

before(async () => (staff = await (await shop.start()).signInOwner()));
afterEach(() => stripe.behave());
after(() => shop.stop());

const becomes = (order, wanted) =>
  eventually(async () => {
    const now = await order.now();
    assert.deepEqual(now, { ...now, ...wanted });
  });

const hasLink = (order) =>
  eventually(async () => assert.equal((await order.buyer.ask("orderStatus")).payLink.type, "card"));

async function pay(order) {
  const session = stripe.pay(await eventually(order.session));
  assert.equal(await shop.deliver(stripe.event("checkout.session.completed", session)), 200);
  await becomes(order, { payment: "paid" });
  return order;
}

/** Jobs run oldest first, so whatever came before this order's payment has had its effect. */
async function settle() {
  const { reference } = await pay(await shop.order());
  await eventually(() => assert.equal(shop.mailed(`${reference} is paid`), 1));
}

/** Fails unless Stripe's client, asked the same, sends what Decant last sent to that path. */
async function matchesReference(path, askTheSame) {
  const last = () => {
    const { method, fields, headers } =
      stripe.requests.filter((one) => one.path === path).at(-1) ?? assert.fail(`no ${path}`);
    const { authorization, "stripe-version": version, "content-type": type } = headers;
    const keyed = "idempotency-key" in headers;
    return { method, fields, authorization, version, keyed, type: method === "POST" && type };
  };
  const ours = await eventually(last);
  const sent = stripe.requests.length;
  stripe.interfere = () => [200, {}];
  await askTheSame();
  stripe.behave();
  assert.equal(stripe.requests.length, sent + 1);
  assert.deepEqual(ours, last());
}

test("the session is asked for as Stripe's client asks, for the total to the cent", async () => {
  await staff.write("addDiscount", { code: "odd", percent: 12.5 });
  const order = await shop.order({ country: "CA", postcode: "M5V 2T6", discountCode: "odd" });
  const name = order.reference;
  assert.equal(order.total, 80.8);
  await matchesReference("/v1/checkout/sessions", () =>
    stripe.client.checkout.sessions.create({
      mode: "payment",
      client_reference_id: order.paymentId,
      customer_email: order.email,
      line_items: [
        {
          quantity: 1,
          price_data: { currency: "usd", unit_amount: 8080, product_data: { name } },
        },
      ],
      payment_intent_data: { description: order.reference },
      adaptive_pricing: { enabled: false },
      success_url: `${shop.url}/`,
      cancel_url: `${shop.url}/`,
    }),
  );
});

test("the link is pending while Stripe is slow, and orderStatus offers it until paid", async () => {
  let release = () => {};
  const held = new Promise((resolve) => (release = resolve));
  stripe.interfere = (_, handle) => held.then(handle);
  const order = await shop.order();
  assert.equal(order.payLink.type, "pending");

  release();
  await eventually(async () => {
    const { title, href } = (await order.buyer.ask("orderStatus")).payLink.props.item;
    assert.deepEqual({ title, href }, { title: "Pay $74.00", href: order.session().url });
  });
  assert.equal(shop.mailed(`New: ${order.reference}`), 0);

  await pay(order);
  assert.equal((await order.buyer.ask("orderStatus")).payLink, undefined);
  await eventually(() => assert.equal(shop.mailed(`New: ${order.reference}`), 1));
});

test("a buyer who comes back from Stripe finds the receipt, now paid", async () => {
  const order = await shop.order();
  const session = stripe.pay(await eventually(order.session));
  await shop.deliver(stripe.event("checkout.session.completed", session));
  const headers = { accept: "application/json", cookie: order.buyer.cookie };
  await eventually(async () => {
    const { elements } = (await (await fetch(shop.url, { headers })).json()).pour;
    assert.equal(elements.checkout.type, "receipt");
    assert.equal(elements.payLink.props.item.title, "Paid");
  });
});

test("nobody else gets the link, and staff can neither ship nor mark an unpaid order", async () => {
  const [order, other] = [await shop.order(), await shop.order()];
  const { url } = await eventually(order.session);
  const seen = await other.buyer.ask("payLink", { payment: order.paymentId });
  assert.ok(!JSON.stringify(seen).includes(url));
  const refused = async (shape) =>
    (await staff.ask(shape, { order: order.id }))[shape].props.text;
  assert.match(await refused("markShipped"), /is not paid yet/);
  assert.match(await refused("markPaid"), /only Stripe can say/);
});

test("an answer that was lost is asked for again with the same key", async () => {
  const [sent, made] = [stripe.requests.length, stripe.sessions.length];
  stripe.interfere = (_, handle) => (handle(), stripe.behave(), refusal(503, "Lost on its way"));
  const order = await shop.order();
  await hasLink(order);
  const [first, second] = stripe.requests.slice(sent);
  assert.equal(second.headers["idempotency-key"], first.headers["idempotency-key"]);
  assert.deepEqual(second.fields, first.fields);
  assert.equal(stripe.sessions.length, made + 1);
});

test("a forged, altered or stale event pays nothing", async () => {
  const order = await shop.order();
  const session = stripe.pay(await eventually(order.session));
  const event = stripe.event("checkout.session.completed", session);
  for (const signature of [
    "",
    stripe.sign(event, { secret: "whsec_another" }),
    stripe.sign(event.replace("paid", "unpaid")),
    stripe.sign(event, { timestamp: Math.floor(Date.now() / 1000) - 3600 }),
  ]) {
    assert.equal(await shop.deliver(event, signature), 401);
  }
  await settle();
  assert.equal((await order.now()).payment, "awaited");
});

test("an event that comes twice, or twice over, pays once", async () => {
  const order = await shop.order();
  const session = stripe.pay(await eventually(order.session));
  const event = stripe.event("checkout.session.completed", session);
  const twin = stripe.event("checkout.session.completed", session);
  const statuses = await Promise.all([event, event, twin].map((one) => shop.deliver(one)));
  assert.deepEqual(statuses, [200, 200, 200]);
  await settle();
  assert.equal(shop.mailed(`${order.reference} is paid`), 1);
  assert.equal(shop.mailed(`New: ${order.reference}`), 1);
});

test("a completed session is not paid until its money comes", async () => {
  const order = await shop.order();
  const session = stripe.pay(await eventually(order.session), "processing");
  await shop.deliver(stripe.event("checkout.session.completed", session));
  await eventually(async () => {
    assert.match((await order.buyer.ask("orderStatus")).payLink.props.item.title, /on its way/);
  });
  assert.equal((await order.now()).payment, "awaited");
  await shop.deliver(stripe.event("checkout.session.async_payment_succeeded", stripe.pay(session)));
  await becomes(order, { payment: "paid", status: "placed" });
});

test("events that come out of order leave a paid order paid, and a failed one failed", async () => {
  for (const [type, outcome, wanted] of [
    ["checkout.session.async_payment_succeeded", "succeeded", { payment: "paid" }],
    ["checkout.session.async_payment_failed", "requires_payment_method", { status: "cancelled" }],
  ]) {
    const order = await shop.order();
    const session = stripe.pay(await eventually(order.session), "processing");
    const earlier = stripe.event("checkout.session.completed", session);
    await shop.deliver(stripe.event(type, stripe.pay(session, outcome)));
    await becomes(order, wanted);
    await shop.deliver(earlier);
    await settle();
    await becomes(order, wanted);
    const link = await order.buyer.ask("payLink", { payment: order.paymentId });
    assert.doesNotMatch(link.payLink.props.item.title, /on its way/);
    assert.match(link.payLink.props.item.text, /\$[\d.]+ reached us|did not go through/);
  }
});

test("another amount, another session or another kind of event pays nothing", async () => {
  const order = await shop.order();
  const session = stripe.pay(await eventually(order.session));
  await hasLink(order);
  for (const event of [
    stripe.event("checkout.session.completed", { ...session, id: "cs_of_another_site" }),
    stripe.event("checkout.session.completed", { ...session, client_reference_id: null }),
    stripe.event("checkout.session.completed", { ...session, amount_total: 100 }),
    stripe.event("customer.created", { id: "cus_1" }),
  ]) {
    assert.equal(await shop.deliver(event), 200);
  }
  await settle();
  assert.equal((await order.now()).payment, "awaited");
  assert.equal(shop.mailed(`The payment for ${order.reference} needs a look`), 1);
});

test("cancelling closes the link, and money that comes anyway goes back", async () => {
  const order = await shop.order();
  const session = await eventually(order.session);
  await hasLink(order);
  await staff.write("cancelOrder", { order: order.id });
  const { sessions } = stripe.client.checkout;
  const path = `/v1/checkout/sessions/${session.id}`;
  await eventually(() => assert.equal(session.status, "expired"));
  await matchesReference(path, () => sessions.retrieve(session.id, { expand: ["payment_intent"] }));
  await matchesReference(`${path}/expire`, () => sessions.expire(session.id));

  await pay(order);
  await eventually(() => assert.equal(shop.mailed(`$74.00 is refunded for ${order.reference}`), 1));
  await becomes(order, { status: "cancelled", refunded: 74 });
});

test("a refund is asked for as Stripe's client asks, and never exceeds what was paid", async () => {
  const order = await pay(await shop.order());
  await staff.write("refundOrder", { order: order.id, amount: 10.05, restock: false });
  await eventually(() => assert.equal(shop.mailed(`$10.05 is refunded for ${order.reference}`), 1));
  const refund = stripe.refunds.at(-1) ?? assert.fail();
  const { metadata } = refund;
  const payment_intent = order.session().payment_intent ?? "";
  await matchesReference("/v1/refunds", () =>
    stripe.client.refunds.create({ payment_intent, amount: 1005, metadata }),
  );

  await shop.deliver(stripe.event("refund.created", { ...refund, status: "pending" }));
  await shop.deliver(stripe.event("refund.updated", refund));
  const tooMuch = await staff.ask("refundOrder", { order: order.id, amount: 64, restock: false });
  assert.match(tooMuch["refundOrder.form"].props.prompt, /up to \$63\.95/);
  await staff.write("refundOrder", { order: order.id, amount: "", restock: true });
  await eventually(() => assert.equal(shop.mailed(`$63.95 is refunded for ${order.reference}`), 1));
  await becomes(order, { status: "cancelled", refunded: 74 });
  assert.equal(shop.mailed(`$10.05 is refunded for ${order.reference}`), 1);
});

test("a refund that fails or is refused is told to staff, and can be tried again", async () => {
  const order = await pay(await shop.order());
  const told = () => shop.mailed(`A refund for ${order.reference} did not go through`);
  const made = stripe.refunds.length;
  stripe.refundStatus = "pending";
  await staff.write("refundOrder", { order: order.id, amount: 5, restock: false });
  const refund = await eventually(() => stripe.refunds[made] ?? assert.fail());
  await becomes(order, { refunded: 0, refunding: 5 });
  await shop.deliver(stripe.event("refund.failed", { ...refund, status: "failed" }));
  await eventually(() => assert.equal(told(), 1));
  await becomes(order, { refunded: 0, refunding: 0 });

  stripe.interfere = () => refusal(400, "The charge is disputed");
  await staff.write("refundOrder", { order: order.id, amount: 5, restock: false });
  await eventually(() => assert.equal(told(), 2));
  await becomes(order, { refunded: 0, refunding: 0 });
  assert.equal(shop.mailed("400: The charge is disputed\n\nStripe did not confirm it"), 1);
  assert.equal(shop.mailed(`is refunded for ${order.reference}`), 0);
});

test("a refund made in Stripe's dashboard shows on the order", async () => {
  const order = await pay(await shop.order());
  const { payment_intent } = order.session();
  const refund = { id: "re_own", payment_intent, amount: 700, status: "succeeded", metadata: {} };
  await shop.deliver(stripe.event("refund.created", refund));
  await shop.deliver(stripe.event("refund.updated", refund));
  await settle();
  await becomes(order, { refunded: 7 });
});

test("an order that costs nothing needs no payment", async () => {
  await staff.write("addDiscount", { code: "gift", percent: 100, freeDelivery: true });
  const order = await shop.order({ discountCode: "gift" });
  assert.deepEqual([order.total, order.payment, order.payLink], [0, "paid", undefined]);
});

test("every write to Stripe is given up before its key can be forgotten", () => {
  const text = readFileSync("archetypes/shop/connectors/payments/connector.json", "utf8");
  const { calls } = JSON.parse(text.replace(/^\s*\/\/.*$/gm, ""));
  const writes = Object.values(calls).filter(({ method }) => method === "POST");
  assert.equal(writes.length, 3);
  for (const { retryFor } of writes) {
    const [, count, unit] = /^(\d+)([mh])$/.exec(retryFor) ?? assert.fail(retryFor);
    assert.ok(Number(count) * (unit === "h" ? 60 : 1) < 24 * 60, retryFor);
  }
});

test("a missing key stops the start, and is named", () => {
  const folder = shopWithStripe(stripe);
  for (const missing of Object.keys(keys)) {
    const ended = decant(["serve", folder, "--port", "0"], { env: { ...keys, [missing]: "" } });
    assert.equal(ended.status, 2);
    assert.match(ended.stderr, new RegExp(missing));
  }
});
