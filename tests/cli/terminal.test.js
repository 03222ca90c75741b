// What a visitor wrote cannot steer the terminal that a command prints to.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { decant, launch, eventually, scratch, Visitor } from "../support/decant.js";

const written = "one\x1b]0;title\x07 two\x9b2J three\rfour\u202e\x7f end";
const steers = (text) => /[^\P{Cc}\n\t]|\u202e/u.test(text.replaceAll("\r\n", "\n"));

/** Its one row holds the text already, as a database from an earlier release may. */
function noteApp() {
  const app = scratch();
  const mail = { to: "owner@example.com", subject: "$note.data.text", text: "$note.data.text" };
  const data = { read: ["note"] };
  const get = { id: "note", call: "note.get", with: { id: "n" } };
  const shapes = {
    read: { asks: "Read it", data, plan: [get], assemble: "$note.data.text" },
    send: { asks: "Send", effect: "write", data, plan: [get, { call: "mail.send", with: mail }] },
  };
  const entities = { note: { fields: { data: "json" } } };
  const spec = { decant: 1, business: { name: "Notes" }, entities, shapes };
  writeFileSync(join(app, "spec.json"), JSON.stringify(spec));
  const rows = join(scratch(), "rows.json");
  writeFileSync(rows, JSON.stringify([{ id: "n", data: { text: written } }]));
  const { status, stderr } = decant(["import", app, "note", rows]);
  assert.equal(status, 0, stderr);
  return app;
}

test("export and run print no control character, and their JSON loses none", () => {
  const app = noteApp();
  const csv = decant(["export", app, "note"]).stdout;
  const json = decant(["export", app, "note", "--json"]).stdout;
  const run = decant(["run", app], { input: '{"shape": "read"}\n' }).stdout;
  for (const output of [csv, json, run]) {
    assert.match(output, /three.*four/);
    assert.ok(!steers(output), JSON.stringify(output));
  }
  assert.equal(JSON.parse(json)[0].data.text, written);
});

test("nor does mail under --dev", async (t) => {
  const server = await launch(noteApp());
  t.after(() => server.stop());
  await new Visitor(server.url).write("send", {});
  await eventually(() => assert.match(server.output(), /mail to owner.*\n[^]*end/));
  assert.ok(!steers(server.output()), JSON.stringify(server.output()));
});
