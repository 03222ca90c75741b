// What reaches the disk before a reply leaves, and what happens when nothing more fits.
import assert from "node:assert/strict";
import { test } from "node:test";
import { audit, Buyer, candleShop, crowd, receiptsOf, serving, UNCAPPED } from "./buying.js";
import { Disk } from "./disk.js";

const found = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);

test("each turn and each order is synced before a byte of it is sent", async (t) => {
  const app = candleShop();
  const disk = new Disk(app, { traced: true });
  const server = await serving(t, app, UNCAPPED, disk.env);
  const buyers = [...crowd(4), new Buyer(4, { streaming: true })];
  for (let round = 0; round < 4; round++) {
    await Promise.all(buyers.map((buyer) => buyer.buy(server.url)));
  }
  await server.stop();

  const [unsynced, synced, acknowledged] = [new Map(), new Set(), new Set()];
  for (const { kind, path, bytes } of disk.events()) {
    if (kind === "write") {
      const facts = found(bytes, /(t_[a-z0-9]{16}|Order \d{4})/g);
      unsynced.set(path, [...(unsynced.get(path) ?? []), ...facts]);
    } else if (kind === "sync") {
      for (const fact of unsynced.get(path)?.splice(0) ?? []) synced.add(fact);
    } else if (kind === "send") {
      for (const fact of found(bytes, /((?<="turn":")t_\w+|Order \d{4})/g)) {
        assert.ok(synced.has(fact), `${fact} was acknowledged before it was synced`);
        acknowledged.add(fact);
      }
    }
  }
  const orders = [...acknowledged].filter((fact) => fact.startsWith("Order"));
  assert.equal(orders.length, 20);
  assert.ok(acknowledged.size - orders.length >= 4 * 4 * 4, "some turns were not traced");
});

test("a full disk leaves the data whole and the pages served, until there is room", async (t) => {
  const app = candleShop();
  const disk = new Disk(app);
  const server = await serving(t, app, UNCAPPED, disk.env);
  const buyers = crowd(3);
  await Promise.all(buyers.map((buyer) => buyer.buy(server.url)));

  // So that the room ends at different places in a commit, and of a purchase.
  for (let room = 0; room < 600_000; room += 47_111) {
    disk.fillAfter(room);
    for (const error of await Promise.all(buyers.map((buyer) => buyer.persist(server.url)))) {
      assert.equal(error.response?.statusCode, 503, error.message);
      assert.ok(error.response.headers["retry-after"]);
      assert.equal(JSON.parse(error.message).error.code, "unavailable");
    }
    const page = await fetch(`${server.url}/browse`, { headers: { cookie: buyers[0].cookie } });
    assert.equal(page.status, 200);
    assert.match(await page.text(), /Ridge Fleece|Candle|Mug/);
    disk.free();
    await Promise.all(buyers.map((buyer) => buyer.step(server.url)));
  }
  assert.match(server.output(), /level=error .*disk is full/);
  assert.ok(buyers.some((buyer) => buyer.inDoubt > 0), "no confirmation met the full disk");
  await Promise.all(buyers.map((buyer) => buyer.buy(server.url)));

  disk.fillAfter(10_000);
  assert.equal(await server.stop(), 0);
  assert.deepEqual(audit(app), receiptsOf(buyers));
});
