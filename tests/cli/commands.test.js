// The commands that end by themselves: their output, their exit codes and what they leave behind.
import assert from "node:assert/strict";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { decant, edit, newApp, scratch } from "../support/decant.js";

const lines = (text) => text.trimEnd().split("\n").map((line) => JSON.parse(line));
const asInput = (bodies) => bodies.map((body) => `${JSON.stringify(body)}\n`).join("");

for (const archetype of readdirSync("archetypes")) {
  test(`a new ${archetype} passes check and test`, () => {
    const app = newApp(archetype);
    for (const command of ["check", "test"]) {
      const { status, stdout, stderr } = decant([command, app]);
      assert.equal(status, 0, stdout + stderr);
    }
  });
}

for (const archetype of ["blank", "booking", "shop"]) {
  test(`${archetype} understands most of its cases, and --min can fail a run`, () => {
    const app = `archetypes/${archetype}`;
    const { status, stdout } = decant(["eval", app, "--json", "--min", "80"]);
    assert.equal(status, 0, stdout);
    if (archetype === "booking") assert.equal(decant(["eval", app, "--min", "100"]).status, 1);
  });
}

test("new refuses a folder in use and an unknown archetype", () => {
  assert.equal(decant(["new", newApp("blank"), "--archetype", "shop"]).status, 1);
  const unknown = decant(["new", scratch(), "--archetype", "shpo"]);
  assert.equal(unknown.status, 2);
  assert.match(unknown.stderr, /did you mean "shop"/);
});

test("bad usage and an invalid application exit with 2", () => {
  const app = newApp("blank");
  for (const args of [[], ["pour"], ["serve"], ["check", app, "--nope"], ["check", scratch()]]) {
    assert.equal(decant(args).status, 2, args.join(" "));
  }
  edit(join(app, "spec.json"), '"hints"', '"hnits"');
  edit(join(app, "spec.json"), "message.list", "message.lsit");
  for (const command of ["check", "serve", "run", "classify"]) {
    const { status, stderr } = decant([command, app]);
    assert.equal(status, 2);
    assert.match(stderr, /spec\.json:\d+: unknown key "hnits".*\n {2}fix: did you mean "hints"/);
    assert.match(stderr, /spec\.json:\d+: there is no call "message.lsit"/);
  }
});

test("with no model, the error says how to get one", () => {
  const env = { HF_HOME: scratch(), HF_HUB_CACHE: "", HF_HUB_OFFLINE: "1", DECANT_MODEL: "" };
  const { status, stderr } = decant(["run", newApp("blank")], { env });
  assert.equal(status, 1);
  assert.match(stderr, /--model/);
});

test("run answers each line, and goes on past a bad one", () => {
  const input = Buffer.concat([
    Buffer.from('{"text": "caf'),
    Buffer.from([0xe9]),
    Buffer.from('"}\n{broken\n'),
    Buffer.from(asInput([{ text: " " }, { text: "a".repeat(1001) }, { shape: "nope" }])),
    Buffer.from(asInput([{ shape: "leaveMessage", args: { text: "Hi" } }, { text: "yes" }])),
  ]);
  const { status, stdout } = decant(["run", newApp("blank")], { input });
  const replies = lines(stdout);
  assert.equal(status, 1);
  assert.deepEqual(
    replies.map((reply) => reply.error?.code ?? reply.kind),
    ["invalid_utf8", "invalid_json", "empty_text", "text_too_long", "unknown_shape"].concat(
      ["confirm-write", "answer"],
    ),
  );
  assert.deepEqual(replies[6].pour.state.verify.leaveMessage.wrote, ["message"]);
});

test("classify tells shape, gate and ask apart, and writes nothing", () => {
  const app = newApp("shop");
  const before = readdirSync(app);
  const input = asInput([
    { text: "add two of the second one", area: "browse", listed: ["camp-mug", "cedar-candle"] },
    { text: "list my previous orders" },
    { text: "list my previous orders", persona: "customer", ignored: true },
    { text: "vbnq zzrt" },
  ]);
  const { status, stdout } = decant(["classify", app], { input });
  const [add, gated, allowed, nonsense] = lines(stdout);
  assert.equal(status, 0);
  assert.deepEqual([add.shape, add.args.product, add.args.qty], ["addToCart", "cedar-candle", 2]);
  assert.deepEqual([gated.outcome, gated.shape], ["gate", null]);
  assert.notEqual(gated.best, "orderHistory");
  assert.equal(allowed.shape, "orderHistory");
  assert.deepEqual([nonsense.outcome, nonsense.shape], ["ask", null]);
  assert.deepEqual(readdirSync(app), before);
});

test("classify lists each request, and reads dates against now", () => {
  const now = "2027-01-12T15:00:00Z";
  const input = asInput([
    { text: "is there a room from 4 to 7 March, and where can I park?", now },
    { text: "thanks", now },
    { text: "rooms", now: "Tuesday" },
  ]);
  const [both, thanks, bad] = lines(decant(["classify", newApp("booking")], { input }).stdout);
  assert.deepEqual(
    both.requests.map((request) => request.shape),
    ["findRooms", "directions"],
  );
  assert.deepEqual(both.requests[0].args.dates, { from: "2027-03-04", to: "2027-03-07" });
  assert.deepEqual([thanks.requests, thanks.move], [[], "thanks"]);
  assert.match(bad.error.message, /RFC 3339/);
});

test("test shows the step that went otherwise, and how", () => {
  const app = newApp("blank");
  const steps = [{ shape: "hours", expect: { shape: "welcome", shows: "midnight" } }];
  writeFileSync(join(app, "conversations/wrong.json"), JSON.stringify({ steps }, null, 1));
  const { status, stdout } = decant(["test", app]);
  assert.equal(status, 1);
  assert.match(stdout, /FAIL +conversations\/wrong.json:3: .*\n.*expected "welcome", got "hours"/);
  assert.match(stdout, /"midnight" is not there\n[^]*\| +We are open from nine/);
});
