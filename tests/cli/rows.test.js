// import, export and new --catalogue, as an owner runs them.
import assert from "node:assert/strict";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { decant, newApp, scratch } from "../support/decant.js";

function csv(text) {
  const file = join(scratch(), "rows.csv");
  writeFileSync(file, text);
  return file;
}

function output(args, options) {
  const { status, stdout, stderr } = decant(args, options);
  assert.equal(status, 0, stderr);
  return stdout;
}

test("a dry run reports what the import then does, and changes nothing", () => {
  const app = join(scratch(), "shop");
  output(["new", app, "--catalogue", csv("name,price\nMug,9\nPeg,1\n")]);
  const file = csv("name,price\nMug,12\nPeg,1\nKite,30\n");
  const variants = () => output(["export", app, "variant"]);
  const before = variants();
  const report = output(["import", app, "product", file, "--dry-run"]);
  assert.match(report, /variant: 1 added, 1 changed, 1 unchanged\n/);
  assert.equal(variants(), before);

  const bad = decant(["import", app, "product", csv("name,price\nMug,cheap\n"), "--dry-run"]);
  assert.equal(bad.status, 1);
  assert.match(bad.stderr, /row 2: .*cheap/);

  assert.ok(report.startsWith(output(["import", app, "product", file])));
  assert.match(variants(), /kite/);
});

test("a dry run makes no database", () => {
  const app = newApp("shop");
  output(["import", app, "product", csv("name,price\nKite,30\n"), "--dry-run"]);
  assert.equal(existsSync(join(app, "data")), false);
});

test("a catalogue is read and sold in the currency that is named", () => {
  const app = join(scratch(), "shop");
  const made = ["new", app, "--catalogue", csv("name,price\nTea Bowl,1500\n")];
  const unknown = decant([...made, "--currency", "yen!"]);
  assert.equal(unknown.status, 2);
  assert.match(unknown.stderr, /yen!/);
  assert.equal(existsSync(app), false);

  output([...made, "--currency", "JPY", "--locale", "en-GB", "--timezone", "Asia/Tokyo"]);
  assert.match(readFileSync(join(app, "spec.json"), "utf8"), /"timezone": "Asia\/Tokyo"/);
  const add = { shape: "addToCart", args: { product: "tea-bowl", qty: 2 } };
  const input = [add, { text: "yes" }, { area: "purchase" }].map((body) => JSON.stringify(body));
  assert.match(output(["run", app], { input: input.join("\n") }), /JP¥3,000"/);
});

test("an export that is imported later undoes nothing done in between", () => {
  const app = join(scratch(), "shop");
  output(["new", app, "--catalogue", csv("name,price\nMug,9\n")]);
  const old = csv(output(["export", app, "variant"]));
  output(["import", app, "product", csv("name,price\nMug,12\n")]);
  assert.match(output(["import", app, "variant", old]), /conflict: .*kept \$12\.00/);
  assert.match(output(["export", app, "variant"]), /,12\.00,/);
  output(["import", app, "variant", old, "--overwrite-edits"]);
  assert.match(output(["export", app, "variant"]), /,9\.00,/);
});
