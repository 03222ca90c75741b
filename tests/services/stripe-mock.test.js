// The connector's requests go to stripe-mock, which checks them against Stripe's OpenAPI
// description, and its answers come back to the connector.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before, test } from "node:test";
import { Guesthouse, owner, Shop } from "../payments/shop.js";
import { freeAddress, startProgram } from "./program.js";

// stripe-mock takes only a key with no further underscore.
const key = "sk_test_decant";
let mock, stop;

before(async () => {
  const [plain, secure] = [await freeAddress(), await freeAddress()];
  mock = `http://${plain}`;
  stop = await startProgram("stripe-mock", ["-http-addr", plain, "-https-addr", secure], mock);
});
after(() => stop?.());

/** Has the stand-in pass every request on to stripe-mock. Gives the list of what was said. */
function relay(business) {
  const exchanges = [];
  business.stripe.interfere = async ({ method, path, raw, headers }) => {
    const passed = Object.entries(headers).filter(([name]) => !/^(host|conn)/.test(name));
    const response = await fetch(mock + path + (method === "GET" ? raw : ""), {
      method,
      headers: passed,
      body: method === "GET" ? undefined : raw,
    });
    const body = await response.json();
    exchanges.push({ route: `${method} ${path.replace(/cs_\w+/, "$session")}`, body });
    return [response.status, body];
  };
  return exchanges;
}

function declaredRoutes() {
  const text = readFileSync("archetypes/shop/connectors/payments/connector.json", "utf8");
  const calls = Object.values(JSON.parse(text.replace(/^\s*\/\/.*$/gm, "")).calls);
  return calls.filter(({ url }) => url).map((c) => `${c.method} ${c.url.split(".api")[1]}`);
}

for (const [Business, cancel, refund, subject] of [
  [Shop, "cancelOrder", "refundOrder", "order"],
  [Guesthouse, "cancelForGuest", "refundBooking", "booking"],
]) {
  test(`Stripe's description accepts every request of the ${Business.name}`, async (context) => {
    const business = await new Business().start({ env: { STRIPE_SECRET_KEY: key } });
    context.after(() => business.stop());
    const exchanges = relay(business);
    const staff = await business.signInOwner();
    const [dropped, kept] = [await business.order(), await business.order()];
    await business.settle();
    await staff.write(cancel, { [subject]: dropped.id });

    const [payment] = business.query(`SELECT * FROM e_payment WHERE about = '${kept.id}'`);
    assert.match(payment.url, /^https:\/\/checkout\.stripe\.com\//);
    await business.tell("checkout.session.completed", {
      ...exchanges.find(({ body }) => body.id === payment.session).body,
      client_reference_id: payment.id,
      payment_status: "paid",
      payment_intent: "pi_1",
      amount_total: payment.amount,
      currency: "usd",
    });
    const restock = subject === "order" ? { restock: false } : {};
    await staff.write(refund, { [subject]: kept.id, amount: 5, ...restock });
    await business.settle();
    assert.equal((await kept.now()).refunded, 5);

    const headers = { authorization: `Bearer ${key}` };
    const dispute = await (await fetch(`${mock}/v1/disputes/du_1`, { headers })).json();
    await business.tell("charge.dispute.created", { ...dispute, payment_intent: "pi_1" });
    assert.ok(business.subjects(owner).some((words) => /dispute over .* is open/.test(words)));

    assert.deepEqual(exchanges.filter(({ body }) => body.error), []);
    assert.deepEqual(new Set(exchanges.map(({ route }) => route)), new Set(declaredRoutes()));
    assert.deepEqual(business.query("SELECT name, trouble FROM jobs WHERE trouble > ''"), []);
  });
}

test("a request that breaks the description is refused, and staff hear why", async (context) => {
  const shop = await new Shop().start({
    env: { STRIPE_SECRET_KEY: key },
    edits: [["connectors/payments/connector.json", '"customer_email"', '"customer_mail"']],
  });
  context.after(() => shop.stop());
  relay(shop);
  await shop.order();
  await shop.settle();
  assert.ok(shop.mailed("status 400: Request validation error"));
});
