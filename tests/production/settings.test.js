// Flags, and the DECANT_* variables that stand in for them.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { decant, newApp, scratch } from "../support/decant.js";
import { serving } from "./buying.js";

async function statuses(url, count, headers = {}) {
  const ask = async () => {
    const response = await fetch(`${url}/robots.txt`, { headers });
    return response.text().then(() => response.status);
  };
  return [...new Set(await Promise.all(Array.from({ length: count }, ask)))].sort();
}

test("every flag of serve has its variable, and its row in the docs", () => {
  const [, ...options] = decant(["serve", "--help"]).stdout.split(/^ {2}(?=--)/m);
  assert.ok(options.length >= 11);
  for (const option of options) {
    const [flag] = /--[a-z-]+/.exec(option);
    const variable = `DECANT_${flag.slice(2).toUpperCase().replaceAll("-", "_")}`;
    assert.match(option, new RegExp(`\\b${variable}\\b`));
    const row = new RegExp(`^\\| \`${flag}\\b.*\`${variable}\``, "m");
    assert.match(readFileSync("docs/operations.md", "utf8"), row);
  }
});

test("variables set the server up, and other commands find its database", async (t) => {
  const app = newApp("blank");
  const env = {
    DECANT_DB: join(scratch(), "elsewhere.db"),
    DECANT_HOST: "127.0.0.2",
    DECANT_PUBLIC_URL: "https://shop.example",
    DECANT_SMTP_URL: "smtp://127.0.0.1:9",
    DECANT_MAIL_FROM: "shop@example.com",
    DECANT_DEV: "0",
    DECANT_LOG_REQUESTS: "true",
    DECANT_RATE_LIMIT: "1",
    DECANT_TRUST_PROXY: "10.0.0.0/8, 127.0.0.0/8",
  };
  const server = await serving(t, app, [], env);
  assert.match(server.url, /127\.0\.0\.2/);
  assert.match(await (await fetch(`${server.url}/robots.txt`)).text(), /https:\/\/shop\.example/);
  assert.equal((await fetch(`${server.url}/-/metrics`)).status, 401);
  assert.deepEqual(await statuses(server.url, 40, { "x-forwarded-for": "192.0.2.7" }), [200, 429]);
  assert.equal(decant(["backup", app, join(scratch(), "copy.db")], { env }).status, 0);
  assert.ok(!existsSync(join(app, "data/decant.db")));
  await server.stop();
  assert.match(server.output(), /event="request" method="GET" path="\/robots.txt" status=200/);
  assert.deepEqual(server.output().match(/event="refused".*/g), [
    'event="refused" code="rate_limited" client="192.0.2.7"',
  ]);
});

test("a flag wins over its variable, and --rate-limit 0 lifts the rates", async (t) => {
  const [chosen, passedOver] = [join(scratch(), "a.db"), join(scratch(), "b.db")];
  const env = { DECANT_DB: passedOver, DECANT_RATE_LIMIT: "1", DECANT_PORT: "none" };
  const server = await serving(t, newApp("blank"), ["--db", chosen, "--rate-limit", "0"], env);
  assert.deepEqual(await statuses(server.url, 40), [200]);
  assert.deepEqual([existsSync(chosen), existsSync(passedOver)], [true, false]);
});

test("a bad setting is named, and troubles no command that does not take it", () => {
  const app = newApp("blank");
  for (const [flags, env, told] of [
    [[], { DECANT_PORT: "http" }, /--port.*from DECANT_PORT/],
    [[], { DECANT_RATE_LIMIT: "-1" }, /--rate-limit.*from DECANT_RATE_LIMIT/],
    [[], { DECANT_DEV: "perhaps" }, /--dev.*from DECANT_DEV/],
    [["--max-connections", "0"], {}, /--max-connections/],
    [["--trust-proxy", "nginx", "--trust-proxy", "::1"], {}, /"nginx" is not an IP address/],
  ]) {
    const refused = decant(["serve", app, ...flags], { env });
    assert.equal(refused.status, 2);
    assert.match(refused.stderr, told);
    assert.equal(decant(["check", app], { env }).status, 0);
  }
});
