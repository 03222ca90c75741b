// What the server writes for its operator, and what it must never write.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createHmac } from "node:crypto";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { decant, eventually, newApp, scratch, Visitor } from "../support/decant.js";
import { serving } from "./buying.js";

const STRUCTURED = /^time=\S+Z level=\w+ event="\w+"( \w+=("([^"\\]|\\.)*"|[\d.]+))*$/;

/** Keeps each cookie and token that it is given, and all that it types. */
class Watched extends Visitor {
  secrets = new Set();

  async utter(body) {
    const reply = await super.utter(body);
    const tokens = JSON.stringify(reply).match(/\bc_\w+/g) ?? [];
    for (const secret of [this.cookie.split("=")[1], body.text, ...tokens]) {
      if (secret) this.secrets.add(secret);
    }
    return reply;
  }
}

async function mailServer(t) {
  const file = join(scratch(), "mail.json");
  const smtp = spawn("/usr/bin/python3", ["tests/net/smtp_server.py", join(file, ".."), "plain"]);
  t.after(() => smtp.kill());
  const port = Number((await once(smtp.stdout, "data"))[0]);
  return { port, mail: () => (existsSync(file) ? readFileSync(file, "utf8") : "") };
}

/** Refuses every request by repeating it, key and all. */
async function indiscreetServer(t) {
  const server = createServer((request, response) => {
    response.writeHead(500).end(JSON.stringify(request.headers));
  }).listen(0, "127.0.0.1");
  t.after(() => server.close());
  await once(server, "listening");
  return server.address().port;
}

test("a sign-in, a purchase and failing jobs log no cookie, token, code or secret", async (t) => {
  const { port, mail } = await mailServer(t);
  const keys = {
    VENDOR_KEY: "vendor-key-4f9a",
    VENDOR_WEBHOOK_SECRET: "hook-secret-77c1",
    DECANT_METRICS_TOKEN: "metrics-token-b3e2",
  };
  const server = await serving(t, newApp("shop"), ["--log-requests"], {
    ...keys,
    VENDOR_URL: `http://127.0.0.1:${await indiscreetServer(t)}`,
    DECANT_SMTP_URL: `smtp://127.0.0.1:${port}`,
    DECANT_MAIL_FROM: "shop@example.com",
    DECANT_STAFF: "boss@example.com",
  });
  const boss = await new Watched(server.url).signIn("boss@example.com", mail);
  await boss.write("addToCart", { product: "cedar-candle" });
  const address = { street: "12 Alder Way", city: "Portland", postcode: "97205", country: "US" };
  await boss.write("checkout", { name: "Ann", email: "boss@example.com", ...address });
  await boss.write("reorder", { product: "cedar-candle", qty: 40 });
  await eventually(() => assert.match(server.output(), /event="job_failed"/));

  const body = JSON.stringify({ id: "e1", order: 1001, status: "shipped" });
  const signature = createHmac("sha256", keys.VENDOR_WEBHOOK_SECRET).update(body).digest("hex");
  const signed = { "x-vendor-signature": signature };
  const token = keys.DECANT_METRICS_TOKEN;
  const headers = { cookie: boss.cookie, authorization: `Bearer ${token}` };
  let metrics;
  for (const [status, path, request] of [
    [200, "/-/hooks/shipment", { method: "POST", body, headers: signed }],
    [401, `/-/metrics?token=${token}`, {}],
    [404, `/-/metrics/${token}`, { headers }],
    [400, "/-/utter", { method: "POST", headers, body: new URLSearchParams({ shape: token }) }],
    [200, `/-/metrics?token=${token}`, { headers }],
  ]) {
    const response = await fetch(`${server.url}${path}`, request);
    assert.equal(response.status, status, path);
    metrics = await response.text();
  }
  assert.equal(await server.stop(), 0);

  const lines = server.output().trim().split("\n");
  assert.deepEqual(lines.filter((line) => !STRUCTURED.test(line)), [`listening on ${server.url}`]);
  assert.ok(lines.filter((line) => line.includes('event="request"')).length >= 13);
  assert.ok(boss.secrets.size >= 6, "two cookies, a code and three tokens");
  const personal = ["boss@example.com", address.street];
  for (const secret of [...boss.secrets, ...Object.values(keys), signature, ...personal]) {
    assert.ok(!server.output().includes(secret), `the log holds ${secret}`);
    assert.doesNotMatch(metrics, new RegExp(`(?<![\\d.])${secret}`));
  }
});

test("a password in a URL reaches no log, error or help", async (t) => {
  // A socket's folder with no socket in it: nothing is called.
  const db = `postgres://ann:hunter2@/shop?host=${scratch()}`;
  const app = newApp("shop");
  for (const [args, env] of [
    [["serve", app, "--port", "0", "--db", db], {}],
    [["serve", app, "--port", "0"], { DECANT_DB: db }],
    [["serve", app, "--db", db, "--help"], { DECANT_DB: db }],
    [["serve", app, db], {}],
    [["serve", app, "--port", db], {}],
    [["export", app, "order"], { DECANT_DB: db }],
    [["backup", app, join(scratch(), "copy.db")], { DECANT_DB: db }],
  ]) {
    const { stdout, stderr } = decant(args, { env });
    assert.notEqual(stdout + stderr, "");
    assert.doesNotMatch(stdout + stderr, /hunter2/);
  }

  const server = await serving(t, app, [], {
    DECANT_SMTP_URL: `smtp://ann:hunter2@127.0.0.1:${(await mailServer(t)).port}`,
    DECANT_MAIL_FROM: "shop@example.com",
  });
  await new Visitor(server.url).ask("signIn", { email: "ann@example.com" });
  await eventually(() => assert.match(server.output(), /event="mail_not_sent"/));
  assert.doesNotMatch(server.output(), /hunter2/);
});
