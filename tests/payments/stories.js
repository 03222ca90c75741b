// Seeded stories of what happens to a payment at Stripe: their events, and how they end.

/** The same seed gives the same numbers, each below `bound`. */
export function dice(seed) {
  let state = seed;
  return (bound) => Math.floor(((state = (state * 48271) % 2147483647) / 2147483647) * bound);
}

const PAYMENTS = [["paid"], ["paid"], ["paid"], ["unpaid", "paid"], ["unpaid", "failed"]];
const SESSION_EVENTS = { paid: "async_payment_succeeded", failed: "async_payment_failed" };
export const REFUNDS = [
  ["succeeded"],
  ["pending", "succeeded"],
  ["pending"],
  ["pending", "failed"],
  ["succeeded", "failed"],
  ["requires_action", "canceled"],
];
const DISPUTES = [
  ["needs_response", "under_review"],
  ["needs_response", "lost"],
  ["needs_response", "under_review", "won"],
  ["warning_needs_response", "warning_closed"],
];

/**
 * Each part is the statuses that something goes through. A refund is of some quarters of the
 * payment, and a dispute of the quarters that are left.
 */
export function storyFrom(roll) {
  const pick = (among) => among[roll(among.length)];
  const payment = pick(PAYMENTS);
  if (payment.at(-1) !== "paid") return { payment, refunds: [] };
  const shares = pick([[4], [4], [1, 3], [2, 2], [1], [1], []]);
  const refunds = shares.map((quarters) => ({ quarters, statuses: pick(REFUNDS) }));
  const quarters = 4 - shares.reduce((sum, share) => sum + share, 0);
  const dispute = quarters > 0 ? { quarters, statuses: pick(DISPUTES) } : undefined;
  return { payment, refunds, dispute };
}

/** The events of one refund, each a type and an object. */
export const refundEvents = (refund, statuses) =>
  statuses.map((status, place) => [
    `refund.${place === 0 ? "created" : status === "failed" ? "failed" : "updated"}`,
    { ...refund, status },
  ]);

/** The story's events for that Checkout Session, in the order in which they happened. */
export function eventsOf({ payment, refunds, dispute }, session) {
  const { id, payment_intent } = session;
  const share = (quarters) => (session.amount_total * quarters) / 4;
  const paying = payment.map((status, place) => [
    `checkout.session.${place === 0 ? "completed" : SESSION_EVENTS[status]}`,
    { ...session, payment_status: status === "paid" ? "paid" : "unpaid" },
  ]);
  const refunding = refunds.flatMap(({ quarters, statuses }, place) =>
    refundEvents({ id: `re_${id}_${place}`, payment_intent, amount: share(quarters) }, statuses),
  );
  const disputing = (dispute?.statuses ?? []).map((status, place) => [
    `charge.dispute.${place === 0 ? "created" : /review/.test(status) ? "updated" : "closed"}`,
    { id: `du_${id}`, payment_intent, amount: share(dispute.quarters), status, reason: "general" },
  ]);
  return [...paying, ...refunding, ...disputing];
}

/** Where the money is once the story is over, in minor units. */
export function endOf({ payment, refunds, dispute }, amount) {
  const sum = (parts, last) =>
    parts
      .filter((part) => part && last.test(part.statuses.at(-1)))
      .reduce((total, part) => total + (amount * part.quarters) / 4, 0);
  return {
    paid: payment.at(-1) === "paid",
    refunded: sum(refunds, /succeeded/),
    refunding: sum(refunds, /pending/),
    disputed: sum([dispute], /under_review/),
    chargedBack: sum([dispute], /lost/),
  };
}

/** The same events in another order, and some of them twice. */
export function shuffled(events, roll) {
  const left = events.flatMap((event) => (roll(3) === 0 ? [event, event] : [event]));
  return Array.from({ length: left.length }, () => left.splice(roll(left.length), 1)[0]);
}
