// `decant serve` as a process: beside real mail and supplier servers, edited, stopped and killed.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { decant, edit, eventually, launch, newApp, scratch, Visitor } from "../support/decant.js";

const address = { street: "12 Alder Way", city: "Portland", postcode: "97205", country: "US" };

async function serving(t, ...args) {
  const server = await launch(...args);
  t.after(() => server.stop());
  return server;
}

async function buy(visitor) {
  await visitor.write("addToCart", { product: "cedar-candle" });
  await visitor.write("checkout", { name: "Ann", email: "ann@example.com", ...address });
  return visitor;
}

test("a port in use is a clear error, and SIGTERM a clean end", async (t) => {
  const server = await serving(t, newApp("blank"));
  const second = decant(["serve", newApp("blank"), "--port", new URL(server.url).port]);
  assert.equal(second.status, 1);
  assert.match(second.stderr, /in use/);
  assert.equal(await server.stop(), 0);
});

test("--dev takes a saved example, and keeps the last good spec over a broken one", async (t) => {
  const server = await serving(t, newApp("blank"));
  const spec = join(server.folder, "spec.json");
  const shape = async () => (await new Visitor(server.url).utter({ text: "kettle weather" })).shape;
  assert.notEqual(await shape(), "hours");
  edit(spec, '"when can I come by"', '"when can I come by", "kettle weather"');
  await eventually(async () => assert.equal(await shape(), "hours"));
  edit(spec, '"hints"', '"hnits"');
  await eventually(() => assert.match(server.output(), /spec\.json:\d+: unknown key "hnits"/));
  assert.equal(await shape(), "hours");
});

test("the sign-in code goes by SMTP, and is never printed", async (t) => {
  const inbox = scratch();
  const smtp = spawn("/usr/bin/python3", ["tests/net/smtp_server.py", inbox, "plain"]);
  t.after(() => smtp.kill());
  const port = Number((await once(smtp.stdout, "data"))[0]);
  const env = { DECANT_SMTP_URL: `smtp://127.0.0.1:${port}`, DECANT_MAIL_FROM: "shop@example.com" };
  const server = await serving(t, newApp("shop"), [], env);
  const file = join(inbox, "mail.json");
  const mail = () => (existsSync(file) ? readFileSync(file, "utf8") : "");
  const ann = await new Visitor(server.url).signIn("ann@example.com", mail);
  assert.equal((await ann.utter({ area: "orders" })).kind, "composite");
  assert.ok(!server.output().includes(/code is (\d{6})/.exec(mail())[1]));
});

test("a signed shipment moves the order once, and tells its buyer", async (t) => {
  const server = await serving(t, newApp("shop"), ["--dev"], { VENDOR_WEBHOOK_SECRET: "shared" });
  const ann = await buy(new Visitor(server.url));
  const deliver = async (event, secret = "shared") => {
    const body = typeof event === "string" ? event : JSON.stringify(event);
    const signature = createHmac("sha256", secret).update(body).digest("hex");
    const request = { method: "POST", headers: { "x-vendor-signature": signature }, body };
    const response = await fetch(`${server.url}/-/hooks/shipment`, request);
    const answer = await response.json();
    return `${response.status} ${answer.delivery ?? answer.error.code}`;
  };
  const status = async () => (await ann.ask("orderStatus")).orderStatus.props.item.status;
  const shipped = { id: "e1", order: 1001, status: "shipped", tracking: "ZX9" };

  assert.equal(await deliver(shipped, "guessed"), "401 bad_signature");
  assert.equal(await deliver("{"), "400 invalid_json");
  assert.equal(await deliver({ ...shipped, status: "lost" }), "400 bad_delivery");
  assert.equal(await status(), "placed");

  const events = await fetch(`${server.url}/-/events`, { headers: { cookie: ann.cookie } });
  assert.equal(await deliver(shipped), "200 accepted");
  assert.equal(await deliver(shipped), "200 repeated");
  let heard = "";
  for await (const bytes of events.body) {
    if ((heard += Buffer.from(bytes)).includes("Order 1001 was shipped")) break;
  }
  assert.match(heard, /event: notification\ndata: .*"kind":"notification"/);
  assert.equal(await status(), "shipped");
  await deliver({ ...shipped, id: "e2", status: "delivered" });
  await eventually(async () => assert.equal(await status(), "delivered"));
});

test("an order and a queued reorder survive kill -9", async (t) => {
  const keys = [];
  let up = false;
  const supplier = createServer((request, response) => {
    keys.push(request.headers["idempotency-key"]);
    response.writeHead(up ? 200 : 503).end('{"reference": "PO-7"}');
  }).listen(0, "127.0.0.1");
  t.after(() => supplier.close());
  await once(supplier, "listening");
  const env = {
    VENDOR_URL: `http://127.0.0.1:${supplier.address().port}`,
    VENDOR_KEY: "key",
    DECANT_STAFF: "boss@example.com",
  };
  const first = await serving(t, newApp("shop"), ["--dev"], env);
  const ann = await buy(new Visitor(first.url));
  const boss = await new Visitor(first.url).signIn("boss@example.com", first.output);
  await boss.write("reorder", { product: "cedar-candle", qty: 40 });
  await eventually(() => assert.match(first.output(), /job_failed/));
  await first.stop("SIGKILL");

  up = true;
  ann.url = boss.url = (await serving(t, first.folder, ["--dev"], env)).url;
  assert.equal((await ann.ask("orderStatus")).orderStatus.props.item.title, "Order 1001");
  const reorders = async () => (await boss.ask("vendorReorders")).vendorReorders.props.items;
  await eventually(async () => assert.equal((await reorders())[0].reference, "PO-7"));
  assert.ok(keys.length >= 2);
  assert.equal(new Set(keys).size, 1);
});
