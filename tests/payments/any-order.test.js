// Stripe's events in any order, and repeated. Each story ends as it would have in order, and all
// along the screen and the mail say only what the database holds. SEED picks other stories.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Guesthouse, owner, Shop } from "./shop.js";
import { dice, endOf, eventsOf, refundEvents, REFUNDS, shuffled, storyFrom } from "./stories.js";

// Its stories have a whole refund, one that fails later, two parts, a dispute and a failed payment.
const SEED = Number(process.env.SEED ?? 20262732);
const STORIES = 5;
const dollars = (cents) => `$${(cents / 100).toFixed(2)}`;
const cents = (text) => Math.round(Number(/\$([\d.]+)/.exec(text)?.[1] ?? 0) * 100);

const KINDS = {
  shop: {
    Business: Shop,
    table: "e_order",
    screen: "orderStatus",
    refund: (order) => ["refundOrder", { order: order.id, amount: 1, restock: false }],
    statusAt: (end, amount) => (!end.paid || end.refunded === amount ? "cancelled" : "placed"),
    isPaid: (row) => row.payment === "paid",
    /** The goods of every order that stands are out of stock, and no others. */
    async checkHeld(shop, rows) {
      const [{ stock }] = shop.query("SELECT stock FROM e_variant WHERE id LIKE '%fleece-blue-s%'");
      assert.equal(stock, 100 - rows.filter(({ status }) => status === "placed").length);
    },
  },
  guesthouse: {
    Business: Guesthouse,
    table: "e_booking",
    screen: "bookingStatus",
    refund: (booking) => ["refundBooking", { booking: booking.id, amount: 1 }],
    statusAt: (end) => (end.paid ? "confirmed" : "expired"),
    isPaid: (row) => row.paid > 0,
    async checkHeld(house, rows) {
      const standing = rows.filter(({ status }) => status !== "expired");
      assert.equal(house.query("SELECT id FROM e_night").length, 3 * standing.length);
    },
  },
};

/** The amount that the screen shows under that title or label. */
function shownAs(part, name) {
  const named = new RegExp(`"(?:title|label)":"${name}"[^{}]*`).exec(JSON.stringify(part));
  return cents(named?.[0]);
}

async function checkScreen(kind, { order }, row) {
  const part = (await order.buyer.ask(kind.screen))[kind.screen];
  assert.equal(shownAs(part, "Refunded"), row.refunded);
  assert.equal(shownAs(part, "Refund under way"), row.refunding);
  assert.equal(part.props.item.status, row.status);
}

/** What the buyer was last told still holds. */
function checkMail(business, kind, { order }, row) {
  const subjects = business.subjects(order.email);
  const those = (pattern) => subjects.filter((subject) => pattern.test(subject));
  const told = those(/is refunded for/).reduce((sum, subject) => sum + cents(subject), 0);
  assert.ok(told >= row.refunded, `${subjects}: ${dollars(row.refunded)} was refunded`);
  assert.ok(told === row.refunded || those(/is held up/).length > 0, `${subjects}`);
  const last = those(/is cancelled|has expired|stands again/).at(-1) ?? "";
  assert.equal(/cancelled|expired/.test(last), /cancelled|expired/.test(row.status), `${subjects}`);
  assert.ok(those(/is paid|is confirmed/).length <= Number(kind.isPaid(row)), `${subjects}`);
}

/** Delivers each case's events, one or two between looks, and gives the rows as they end. */
async function play(business, kind, cases, roll) {
  for (;;) {
    const moved = cases.filter(({ events }) => events.length > 0);
    for (const { events } of moved) {
      const bodies = events.splice(0, 1 + roll(2));
      await Promise.all(bodies.map((body) => business.deliver(body)));
    }
    await business.settle();
    const rows = business.query(`SELECT * FROM ${kind.table} ORDER BY number`);
    if (moved.length === 0) return rows;
    const refunds = business.query(`SELECT about, r.amount FROM e_refund r
      JOIN e_payment p ON p.id = r.payment WHERE r.status = 'done'`);
    for (const one of moved) {
      const row = rows.find(({ id }) => id === one.order.id);
      const done = refunds.filter(({ about }) => about === row.id);
      assert.equal(row.refunded, done.reduce((sum, { amount }) => sum + amount, 0));
      await checkScreen(kind, one, row);
      checkMail(business, kind, one, row);
    }
    await kind.checkHeld(business, rows);
  }
}

function checkEnds(kind, cases, rows) {
  cases.forEach(({ story, end, amount }, place) => {
    const { refunded, refunding, disputed, chargedBack, status } = rows[place];
    assert.deepEqual(
      { paid: kind.isPaid(rows[place]), refunded, refunding, disputed, chargedBack, status },
      { ...end, status: kind.statusAt(end, amount) },
      JSON.stringify(story),
    );
  });
}

/** Each story happens to three buyers: in order, backwards, and shuffled with repeats. */
async function casesFor(business, roll) {
  const cases = [];
  for (let count = 0; count < STORIES; count++) {
    const story = storyFrom(roll);
    for (const arrange of [(all) => all, (all) => all.reverse(), (all) => shuffled(all, roll)]) {
      cases.push({ story, arrange, order: await business.order() });
    }
  }
  await business.settle();
  const { stripe } = business;
  return cases.map(({ story, arrange, order }) => {
    const session = stripe.pay(order.session());
    const amount = session.amount_total;
    // A repeat has its first's id, or is a twin with an id of its own.
    const bodies = new Map();
    const events = arrange(eventsOf(story, session)).map((event) => {
      if (!bodies.has(event) || roll(2)) bodies.set(event, stripe.event(...event));
      return bodies.get(event);
    });
    return { story, order, amount, events, end: endOf(story, amount) };
  });
}

/** Staff refund a dollar wherever the story leaves more than that, and its events come shuffled. */
async function refundMore(business, kind, cases, staff, roll) {
  const { stripe } = business;
  stripe.refundStatus = "pending";
  const left = ({ end, amount }) =>
    amount - end.refunded - end.refunding - end.disputed - end.chargedBack;
  const open = cases.filter((one) => one.end.paid && left(one) > 100);
  for (const { order } of open) await staff.write(...kind.refund(order));
  await business.settle();
  for (const one of open) {
    const intent = one.order.session().payment_intent;
    const refund = stripe.refunds.find(({ payment_intent }) => payment_intent === intent);
    const statuses = REFUNDS[roll(REFUNDS.length)];
    one.events = shuffled(refundEvents(refund, statuses), roll).map((e) => stripe.event(...e));
    if (statuses.at(-1) === "succeeded") one.end.refunded += 100;
    if (statuses.at(-1) === "pending") one.end.refunding += 100;
  }
}

for (const [name, kind] of Object.entries(KINDS)) {
  test(`the ${name} ends the same, and tells the truth on the way`, async (context) => {
    const roll = dice(SEED);
    const business = await new kind.Business().start();
    context.after(() => business.stop());
    const staff = await business.signInOwner();
    if (name === "shop") {
      const fleece = { product: "ridge-fleece", variant: "ridge-fleece-blue-small" };
      await staff.write("changeStock", { ...fleece, count: 100 });
    }
    const cases = await casesFor(business, roll);
    checkEnds(kind, cases, await play(business, kind, cases, roll));

    for (const { story, order, end, amount } of cases) {
      const heard = business.subjects(owner).filter((one) => one.includes(order.reference));
      assert.equal(heard.some((subject) => /dispute/.test(subject)), Boolean(story.dispute));
      if (name !== "shop") continue;
      const { markShipped } = await staff.ask("markShipped", { order: order.id });
      const kept = end.paid && amount > end.refunded + end.refunding + end.chargedBack;
      assert.equal(markShipped.type === "confirm-write", kept && end.disputed === 0);
    }

    await refundMore(business, kind, cases, staff, roll);
    checkEnds(kind, cases, await play(business, kind, cases, roll));
  });
}
