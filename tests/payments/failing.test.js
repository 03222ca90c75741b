// Stripe fails, and says what to do about it.
import assert from "node:assert/strict";
import { after, afterEach, before, test } from "node:test";
import { eventually } from "../support/decant.js";
import { Guesthouse, owner, Shop } from "./shop.js";
import { refusal, secretKey } from "./stand-in.js";

const shop = new Shop();
const { stripe } = shop;
let staff;

before(async () => (staff = await (await shop.start()).signInOwner()));
afterEach(() => stripe.behave());
after(() => shop.stop());

/** Gives that answer to the first requests, and then lets them through. Gives every key seen. */
function failFirst(count, answer) {
  const keys = [];
  stripe.interfere = ({ headers }, handle) =>
    keys.push(headers["idempotency-key"]) <= count ? answer : handle();
  return keys;
}

async function paidOrder() {
  const order = await shop.order();
  await shop.tell("checkout.session.completed", stripe.pay(await eventually(order.session)));
  return order;
}

for (const retry of [false, undefined]) {
  test(`a saved 500 whose advice is ${retry} does not lose the sale`, async () => {
    const spent = new Set();
    stripe.interfere = ({ headers }, handle) => {
      if (spent.size < 2) spent.add(headers["idempotency-key"]);
      return spent.has(headers["idempotency-key"]) ? refusal(500, "Our fault", retry) : handle();
    };
    assert.equal((await (await paidOrder()).now()).payment, "paid");
  });
}

test("a refund is retried as Stripe advises, and only ever with its one key", async () => {
  for (const [answer, requests, refunded] of [
    [refusal(400, "Lock timeout", true), 2, 5],
    [refusal(500, "Our fault"), 2, 5],
    [refusal(500, "Our fault", false), 1, 0],
  ]) {
    const order = await paidOrder();
    const keys = failFirst(1, answer);
    await staff.write("refundOrder", { order: order.id, amount: 5, restock: false });
    await shop.settle();
    assert.deepEqual([keys.length, new Set(keys).size], [requests, 1]);
    assert.equal((await order.now()).refunded, refunded);
  }
});

test("while Stripe refuses a refund, the buyer is not told that it is made", async () => {
  const order = await paidOrder();
  const screen = async () => JSON.stringify((await order.buyer.ask("orderStatus")).orderStatus);
  let release = () => {};
  const held = new Promise((resolve) => (release = resolve));
  stripe.interfere = () => held.then(() => refusal(400, "Your balance is too low"));
  await staff.write("cancelOrder", { order: order.id });
  assert.match(await screen(), /Refund under way/);
  release();
  await shop.settle();
  assert.match(await screen(), /Still to be paid back/);
  assert.doesNotMatch(await screen(), /Refunded|under way/);
  assert.equal(shop.mailed("Paid, and a refund of $74.00 is under way."), 1);
  assert.equal(shop.subjects(order.email).at(-1), `A refund on ${order.reference} is held up`);
});

test("Stripe's reason reaches staff without the key that it quotes", async () => {
  failFirst(1, refusal(401, `Invalid API Key provided: ${secretKey}`));
  const order = await shop.order();
  await shop.settle();
  assert.ok(shop.subjects(owner).includes(`The payment for ${order.reference} needs a look`));
  assert.ok(shop.mailed("Invalid API Key provided: [secret]\n"));
  assert.equal(shop.mailed(secretKey) + shop.mailed("did not reach us in time"), 0);
});

test("a deposit that Stripe refuses frees the room at once, and is not called late", async (t) => {
  const house = await new Guesthouse().start();
  t.after(() => house.stop());
  house.stripe.interfere = () => refusal(400, "No payment method is enabled");
  const booking = await house.order();
  await house.settle();
  assert.equal((await booking.now()).status, "expired");
  assert.deepEqual(house.query("SELECT id FROM e_night"), []);
  assert.equal(house.mailed("We could not take the deposit online"), 1);
  assert.equal(house.mailed("in time"), 0);
});
