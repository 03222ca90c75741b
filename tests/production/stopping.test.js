// SIGTERM, with the default limits, on a server that is as busy as a good day makes it.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { edit, eventually } from "../support/decant.js";
import { audit, candleShop, crowd, receiptsOf, serving } from "./buying.js";

/** Gives, once the stream is open, a promise of all that it sent. */
async function listen(url, cookie) {
  const socket = connect(Number(new URL(url).port), "127.0.0.1");
  let heard = "";
  socket.on("data", (bytes) => (heard += bytes));
  socket.write(`GET /-/events HTTP/1.1\r\nHost: shop\r\nCookie: ${cookie}\r\n\r\n`);
  await once(socket, "data");
  assert.match(heard, /^HTTP\/1.1 200/);
  return { whole: once(socket, "close").then(() => heard) };
}

test("fifty buyers and 5,000 event streams fit, and SIGTERM leaves none in doubt", async (t) => {
  const app = candleShop();
  // The buyers are guests at one address, and may order more than it would be allowed.
  const caps = { orders: 10_000, units: 10_000, value: 1_000_000 };
  const settings = `"settings": ${JSON.stringify({ guests: caps })},`;
  edit(join(app, "spec.json"), '"decant": 1,', `"decant": 1, ${settings}`);
  const server = await serving(t, app);
  const buyers = crowd(50);
  await Promise.all(buyers.map((buyer) => buyer.step(server.url)));
  const streams = [];
  while (streams.length < 5000) {
    streams.push(...(await Promise.all(buyers.map(({ cookie }) => listen(server.url, cookie)))));
  }
  const load = Promise.all(buyers.map((buyer) => buyer.persist(server.url)));
  await eventually(() => assert.ok(receiptsOf(buyers).size >= 10));

  assert.equal(await server.stop(), 0);
  assert.deepEqual((await load).filter((error) => error.response), []);
  for (const { whole } of streams) assert.match(await whole, /\r\n0\r\n\r\n$/);
  // Unlike a kill, it leaves no order whose buyer was not told.
  assert.deepEqual(audit(app), receiptsOf(buyers));
  assert.match(server.output(), /event="stopping"[^]*event="stopped"/);
});
