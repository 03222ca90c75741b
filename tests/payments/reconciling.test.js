// Orders for which no event comes. Links here close after three seconds.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { eventually } from "../support/decant.js";
import { Shop } from "./shop.js";
import { refusal } from "./stand-in.js";

const shop = new Shop();
const { stripe } = shop;
let staff;

before(async () => {
  await shop.start({ settings: { minutes: 0.05 } });
  staff = await shop.signInOwner();
});
afterEach(() => stripe.behave());
after(() => shop.stop());

async function fleecesInStock() {
  const items = (await staff.ask("stockLevels", { text: "Ridge Fleece" })).stockLevels.props.items;
  return parseInt(items.find(({ id }) => id === "ridge-fleece-blue-small")?.badge ?? "");
}

async function lapses(meanwhile) {
  const before = await fleecesInStock();
  const order = await shop.order();
  await meanwhile(order);
  await eventually(() => assert.equal(shop.mailed(`${order.reference} is cancelled`), 1));
  assert.equal((await order.now()).status, "cancelled");
  assert.equal(await fleecesInStock(), before);
  return order;
}

test("a link that nobody uses is closed at Stripe, and then the stock goes back", async () => {
  const order = await lapses(() => {});
  assert.equal(order.session().status, "expired");

  const before = await fleecesInStock();
  await shop.deliver(stripe.event("checkout.session.expired", order.session()));
  await lapses(() => {});
  assert.equal(await fleecesInStock(), before);
  assert.equal(shop.mailed(`${order.reference} is cancelled`), 1);
});

test("the stock goes back when Stripe is down, and staff are told", async () => {
  stripe.interfere = () => refusal(503, "Down");
  const order = await lapses(() => {});
  await eventually(() => assert.equal(shop.mailed(`for ${order.reference} needs a look`), 1));
  const { payLink } = await order.buyer.ask("payLink", { payment: order.paymentId });
  assert.match(payLink.props.item.text, /nothing was charged/);
});

test("a session that Stripe refuses is not asked for again", async () => {
  stripe.interfere = () => refusal(400, "The amount is too small");
  const order = await lapses(() => {});
  const asked = stripe.requests.filter(({ fields }) => fields.customer_email === order.email);
  assert.equal(asked.length, 1);
  await eventually(() => assert.ok(shop.mailed("400: The amount is too small\n")));
  const told = await order.buyer.ask("payLink", { payment: order.paymentId });
  assert.match(told.payLink.props.item.text, /nothing was charged/);
});

test("the stock goes back when Stripe no longer knows the session", async () => {
  stripe.interfere = ({ method }, handle) =>
    method === "GET" ? refusal(404, "No such checkout.session") : handle();
  const order = await lapses(() => {});
  await eventually(() => assert.equal(shop.mailed(`Checkout Session, ${order.session().id},`), 1));
});

test("a bank payment that failed unannounced lapses", async () => {
  stripe.interfere = (_, handle) => {
    const answer = handle();
    stripe.pay(stripe.sessions.at(-1) ?? assert.fail(), "requires_payment_method");
    return answer;
  };
  await lapses(() => {});
});

test("paying as the link closes keeps the goods, and only the event marks it", async () => {
  stripe.interfere = ({ path }, handle) => {
    const closing = stripe.sessions.find(({ id }) => path.endsWith(`/${id}/expire`));
    if (closing) stripe.pay(closing);
    return handle();
  };
  const before = await fleecesInStock();
  const order = await shop.order();
  await eventually(() => assert.equal(shop.mailed(`for ${order.reference} needs a look`), 1));
  const { status, payment } = await order.now();
  assert.deepEqual([status, payment], ["placed", "awaited"]);
  assert.equal(await fleecesInStock(), before - 1);

  await shop.deliver(stripe.event("checkout.session.completed", order.session()));
  await eventually(async () => assert.equal((await order.now()).payment, "paid"));
});
