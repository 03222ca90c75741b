// migrate, update and backup, as an owner runs them.
import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { decant, edit, newApp, scratch } from "../support/decant.js";

const specOf = (app) => readFileSync(join(app, "spec.json"), "utf8");
const say = (app, ...bodies) =>
  decant(["run", app], { input: bodies.map((body) => `${JSON.stringify(body)}\n`).join("") });

function flatApp() {
  const app = join(scratch(), "flat");
  cpSync("tests/tools/flat/shop", app, { recursive: true });
  return app;
}

test("migrate works once, and only check minds what is left to do", () => {
  const app = flatApp();
  const flat = specOf(app);
  assert.match(decant(["migrate", app, "--dry-run"]).stdout, /would write spec\.json/);
  assert.equal(specOf(app), flat);
  assert.equal(decant(["migrate", app]).status, 0);
  const nested = specOf(app);
  assert.match(decant(["migrate", app]).stdout, /nothing to migrate/);
  assert.equal(specOf(app), nested);
  assert.match(decant(["check", app]).stderr, /"placeOrder" is todo/);
  assert.match(decant(["check", app, "--graph"]).stdout, /^flowchart/);
  assert.match(say(app, { shape: "findProducts", args: {} }).stdout, /Lapsang/);
});

test("a loss needs the flag, and a backup restores what was lost", () => {
  const app = flatApp();
  const copy = join(scratch(), "copy.db");
  decant(["migrate", app]);
  say(app, { shape: "viewCart", args: {} });
  assert.equal(decant(["backup", app, copy]).status, 0);
  assert.equal(decant(["backup", app, copy]).status, 1);
  rmSync(join(app, "seed"), { recursive: true });

  edit(join(app, "spec.json"), '"supplierId"', '"maker"');
  assert.match(say(app).stderr, /product\.supplierId is no longer/);
  const allowed = decant(["migrate", app, "--allow-data-loss"]);
  assert.ok(existsSync(allowed.stdout.match(/as it was is in (.*)/)[1]));
  const show = { shape: "showProduct", args: { productId: "p1" } };
  assert.doesNotMatch(say(app, show).stdout, /"gone"/);

  edit(join(app, "spec.json"), '"maker"', '"supplierId"');
  rmSync(join(app, "data"), { recursive: true });
  cpSync(copy, join(app, "data/decant.db"));
  assert.match(say(app, show).stdout, /"gone"/);
});

test("update writes nothing until each conflict is settled", () => {
  const [app, newer] = [newApp("blank"), newApp("blank")];
  assert.match(decant(["update", app]).stdout, /up to date/);
  edit(join(app, "spec.json"), "nine to five", "ten to six");
  edit(join(newer, "spec.json"), "nine to five", "eight to four");
  edit(join(newer, "spec.json"), "Opening hours", "Hours");
  const mine = specOf(app);
  const refused = decant(["update", app, "--from", newer]);
  assert.equal(refused.status, 1);
  assert.match(refused.stdout, /hours\.say\n.*ten to six.*\n.*eight to four/);
  assert.equal(specOf(app), mine);
  assert.equal(decant(["update", app, "--from", newer, "--prefer", "mine"]).status, 0);
  assert.equal(specOf(app), mine.replace("Opening hours", "Hours"));
});
