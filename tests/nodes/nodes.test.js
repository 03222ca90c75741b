// Two processes on one PostgreSQL database.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { decant, eventually, launch, newApp, scratch, Visitor } from "../support/decant.js";
import { freePorts, startNginx } from "../support/nginx.js";
import { at, buyer, listen, newDatabase, postgres, propose, server, twoNodes } from "./cluster.js";

const candle = { product: "cedar-candle" };
const many = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)));
const receipts = (replies, shape) =>
  replies.filter((reply) => reply.pour.elements[shape]?.type === "receipt").length;
const findsTitle = (node, text) =>
  eventually(async () => {
    const { findProducts } = await new Visitor(node.url).ask("findProducts", { text });
    assert.equal(findProducts.props.items[0].title, text);
  });

function priceList(name) {
  const file = join(scratch(), "products.csv");
  writeFileSync(file, `name,price\n${name},20\n`);
  return file;
}

async function readyToBuy(url, item = candle) {
  const visitor = new Visitor(url);
  await visitor.write("addToCart", item);
  return { visitor, press: await propose(visitor, "checkout", buyer) };
}

for (const archetype of ["shop", "booking", "blank"]) {
  test(`the conversations of ${archetype} go the same on PostgreSQL`, () => {
    const { status, stdout } = decant(["test", newApp(archetype), "--db", server]);
    assert.equal(status, 0, stdout);
  });
}

test("any node takes any turn, and hears what the other did", async (t) => {
  const { one, two } = await twoNodes(t);
  const ann = new Visitor(one.url);
  const { findProducts } = await ann.ask("findProducts", { text: "teapot" });
  const second = await at(two, ann).utter({ text: "tell me about the second one" });
  assert.equal(second.args.product, findProducts.props.items[1].id);
  await ann.write("addToCart", candle);
  const placed = await at(two, ann).utter(await propose(ann, "checkout", buyer));
  assert.equal(receipts([placed], "checkout"), 1);

  const heard = await listen(ann);
  const boss = await new Visitor(two.url).signIn("boss@example.com", two.output);
  const [order] = (await boss.ask("openOrders")).openOrders.props.items;
  await boss.write("markShipped", { order: order.id });
  assert.match(await heard("on its way"), /event: notification/);

  const bossHeard = await listen(at(one, boss));
  await boss.ask("signOut");
  assert.match(await bossHeard(), /event: signed_out/);
});

test("rows that another process imports are found on every node", async (t) => {
  const { one, two, folder, db } = await twoNodes(t);
  assert.equal(decant(["import", folder, "product", priceList("Zither"), "--db", db]).status, 0);
  for (const node of [one, two]) await findsTitle(node, "Zither");
});

test("fifty buyers on two nodes get the last five units", async (t) => {
  const { one, two, rows } = await twoNodes(t);
  const tapers = { product: "beeswax-tapers" };
  const buyers = await many(50, (i) => readyToBuy([one, two][i % 2].url, tapers));
  const replies = await Promise.all(buyers.map(({ visitor, press }) => visitor.utter(press)));
  assert.equal(receipts(replies, "checkout"), 5);
  assert.equal(new Set(rows("order").map((order) => order.number)).size, 5);
  assert.equal(rows("variant").find((row) => row.product === "beeswax-tapers").stock, 0);

  const { visitor, press } = await readyToBuy(one.url);
  const again = await many(8, (i) => at([one, two][i % 2], visitor).utter(press));
  assert.equal(receipts(again, "checkout"), 8);
  assert.equal(rows("order").length, 6);
});

test("one of forty guests on two nodes gets the room", async (t) => {
  const { one, two, rows } = await twoNodes(t, newApp("booking"));
  const day = (days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);
  const guests = await many(40, async (i) => {
    const guest = new Visitor([one, two][i % 2].url);
    const dates = { from: day(60 + (i % 3)), to: day(67 + (i % 3)) };
    const stay = { room: "garden", dates, guests: 2, name: "Ann", email: buyer.email };
    return { guest, press: await propose(guest, "bookRoom", stay) };
  });
  const replies = await Promise.all(guests.map(({ guest, press }) => guest.utter(press)));
  assert.equal(receipts(replies, "bookRoom"), 1);
  assert.equal(rows("booking").length, 1);
  assert.equal(rows("night").length, 7);
});

test("each job runs on one node", async (t) => {
  const keys = [];
  const supplier = createServer((request, response) => {
    keys.push(request.headers["idempotency-key"]);
    setTimeout(() => response.end('{"reference": "PO-7"}'), 400);
  }).listen(0, "127.0.0.1");
  t.after(() => supplier.close());
  await once(supplier, "listening");
  const env = { VENDOR_URL: `http://127.0.0.1:${supplier.address().port}`, VENDOR_KEY: "key" };
  const { one, rows } = await twoNodes(t, newApp("shop"), env);
  const boss = await new Visitor(one.url).signIn("boss@example.com", one.output);
  for (let qty = 1; qty <= 12; qty++) await boss.write("reorder", { ...candle, qty });
  const accepted = () => rows("supplyOrder").filter((row) => row.reference).length;
  await eventually(() => assert.equal(accepted(), 12));
  assert.equal(new Set(keys).size, 12);
  assert.equal(keys.length, 12);
});

test("behind nginx, checkouts outlive the node that is killed among them", async (t) => {
  const { one, two, rows } = await twoNodes(t);
  const [port] = await freePorts(1);
  const servers = [one, two].map((node) => `server ${new URL(node.url).host};`).join(" ");
  const nginx = await startNginx(
    `upstream nodes { ${servers} }
     server { listen 127.0.0.1:${port}; location / { proxy_pass http://nodes; } }`,
    port,
  );
  t.after(() => nginx.kill());
  const buyers = await many(12, () => readyToBuy(`http://127.0.0.1:${port}`));
  const presses = buyers.map(({ visitor, press }) => visitor.utter(press));
  await Promise.any(presses);
  await one.stop("SIGKILL");
  await Promise.allSettled(presses);
  // Whoever saw an error presses again, and so may whoever did not.
  const replies = await Promise.all(buyers.map(({ visitor, press }) => visitor.utter(press)));
  assert.equal(receipts(replies, "checkout"), 12);
  assert.equal(rows("order").length, 12);
});

test("nodes say so while the database is down, and then go on with nothing lost", async (t) => {
  const { one, two, rows, folder, db } = await twoNodes(t);
  const [first, second] = await many(2, () => readyToBuy(one.url));
  await first.visitor.utter(first.press);
  const heard = await listen(first.visitor);
  const health = async (node) => (await fetch(`${node.url}/-/health`)).status;

  // A node that is held still cannot hear of the import.
  process.kill(two.pid, "SIGSTOP");
  try {
    postgres("crash");
    assert.equal(await health(one), 503);
    await assert.rejects(second.visitor.utter(second.press), /unavailable/);
  } finally {
    postgres("start");
    decant(["import", folder, "product", priceList("Zither"), "--db", db]);
    process.kill(two.pid, "SIGCONT");
  }
  assert.equal(await health(one), 200);
  assert.equal(receipts([await at(two, second.visitor).utter(second.press)], "checkout"), 1);
  assert.equal(rows("order").length, 2);
  assert.doesNotMatch(await heard(), /signed_out/);
  await findsTitle(two, "Zither");
});

test("a node hears of changes again once a standby is promoted", async (t) => {
  const { one, folder, db } = await twoNodes(t);
  postgres("crash");
  postgres("standby");
  try {
    for (let probe = 0; probe < 3; probe++) {
      assert.equal((await fetch(`${one.url}/-/health`)).status, 503);
    }
  } finally {
    postgres("promote");
  }
  await eventually(() => assert.match(one.output(), /database_reconnected/));
  assert.equal(decant(["import", folder, "product", priceList("Zither"), "--db", db]).status, 0);
  await findsTitle(one, "Zither");
});

test("a schema with another program's tables is refused untouched", () => {
  const db = newDatabase();
  const psql = (sql) => execFileSync("psql", [db, "-Atc", sql], { encoding: "utf8" });
  psql("CREATE TABLE writers (name text)");
  assert.match(decant(["run", newApp("blank"), "--db", db]).stderr, /another program's table/);
  assert.equal(psql("SELECT tablename FROM pg_tables WHERE schemaname = 'public'"), "writers\n");
  assert.equal(psql("SELECT to_regproc('fold') IS NULL"), "t\n");
});

test("move takes a shop from SQLite with its visitors, and backup brings it back", async (t) => {
  const folder = newApp("shop");
  const db = newDatabase();
  const before = await launch(folder);
  t.after(() => before.stop());
  const [bought, buying] = await many(2, () => readyToBuy(before.url));
  await bought.visitor.utter(bought.press);
  assert.match(decant(["move", folder, db]).stderr, /in use: stop its server/);
  await before.stop();
  assert.match(decant(["move", folder, db]).stdout, /moved \d+ rows/);
  assert.match(decant(["move", folder, db]).stderr, /holds an application already/);

  const { one } = await twoNodes(t, folder, {}, db);
  const latest = async (visitor) => (await visitor.ask("orderStatus")).orderStatus.props.item.title;
  assert.equal(await latest(at(one, bought.visitor)), "Order 1001");
  await at(one, buying.visitor).utter(buying.press);

  const file = join(scratch(), "shop.db");
  assert.equal(decant(["backup", folder, file, "--db", db]).status, 0);
  const restored = await launch(folder, ["--db", file]);
  t.after(() => restored.stop());
  assert.equal(await latest(at(restored, buying.visitor)), "Order 1002");
});
