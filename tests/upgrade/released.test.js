// A shop that the first release made and served (see make.js), under today's program.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { decant, launch, scratch, Visitor } from "../support/decant.js";

const times = { cookies: "expires", tokens: "expires", turns: "at", marks: "at" };
const address = { street: "12 Alder Way", city: "Portland", postcode: "97205", country: "US" };

/** As if it had been stopped a moment ago, however old the archive is. */
function unpack() {
  const app = scratch();
  execFileSync("tar", ["-xJf", "tests/upgrade/released.tar.xz", "--no-same-owner", "-C", app]);
  const visit = JSON.parse(readFileSync(join(app, "visit.json"), "utf8"));
  const script = Object.entries(times).map(
    ([table, column]) => `UPDATE ${table} SET ${column} = ${column} + ${Date.now() - visit.at};`,
  );
  const run = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])";
  execFileSync("python3", ["-c", run, join(app, "data/decant.db"), script.join("")]);
  return { app, ...visit };
}

/** Each visitor goes on from where they were. Gives the guest. */
async function carryOn(t, { app, cookies }) {
  const server = await launch(app, ["--dev"], { DECANT_STAFF: "boss@example.com" });
  t.after(() => server.stop());
  const [ada, guest, boss] = ["ada", "guest", "boss"].map((name) =>
    Object.assign(new Visitor(server.url), { cookie: cookies[name] }),
  );
  const shown = async (visitor, shape, args) => JSON.stringify(await visitor.ask(shape, args));
  const trail = await fetch(`${server.url}/-/trail`, { headers: { cookie: cookies.ada } });
  assert.match(await trail.text(), /checkout/);
  assert.match(await shown(ada, "orderHistory"), /Harbour 1001/);
  assert.match(await shown(ada, "viewCart"), /Cedar/);
  assert.match(await shown(boss, "openOrders"), /Harbour 1001/);
  assert.match(await shown(ada, "findProducts", { text: "camp mug", color: "Blue" }), /17\.25/);
  assert.equal((await ada.ask("trending")).trending.props.items[0].id, "beeswax-tapers");
  const placed = await ada.write("checkout", { name: "Ada", email: "ada@example.com", ...address });
  assert.match(JSON.stringify(placed), /Harbour 1002/);
  assert.equal((await fetch(`${server.url}/old`, { redirect: "manual" })).status, 301);
  return guest;
}

test("it opens whole, with its visitors signed in and their confirmations open", async (t) => {
  const shop = unpack();
  const guest = await carryOn(t, shop);
  const { pour } = await guest.utter({ confirm: shop.token });
  assert.equal(pour.elements.addToCart.type, "receipt");
  assert.match(JSON.stringify(await guest.ask("viewCart")), /Beeswax.*Cedar/);
});

test("its own conversations still pass", () => {
  const { app } = unpack();
  execFileSync("sed", ["-i", 's/"Harbour "/"Order "/', join(app, "calls/place_order.lua")]);
  const { status, stdout } = decant(["test", app]);
  assert.equal(status, 0, stdout);
});

test("update brings it forward, with the owner's edits and the data", async (t) => {
  const shop = unpack();
  const { status, stdout, stderr } = decant(["update", shop.app]);
  assert.equal(status, 0, stdout + stderr);
  assert.match(stdout, /wrote spec\.json/);
  assert.match(decant(["update", shop.app]).stdout, /up to date/);
  assert.equal(decant(["check", shop.app]).status, 0);
  const guest = await carryOn(t, shop);
  assert.match(JSON.stringify(await guest.ask("viewCart")), /Beeswax/);
});
