// `settings.interpreter`, against a stand-in for an OpenAI-compatible endpoint.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { after, before, test } from "node:test";
import { promisify } from "node:util";
import { binary, decant, edit, launch, newApp, Visitor } from "../support/decant.js";

const asked = [];
let script = [];
const endpoint = createServer(async (request, response) => {
  const body = await json(request);
  asked.push({ ...body, url: request.url, authorization: request.headers.authorization });
  script.shift()(response, body);
});

/** A completion with these calls, each a name and its arguments. */
const calls =
  (...made) =>
  (response, { tools }) => {
    const tool_calls = made.map(([name, given = {}]) => ({
      type: "function",
      function: { name, arguments: typeof given === "string" ? given : JSON.stringify(given) },
    }));
    const usage = { prompt_tokens: 100 * tools.length };
    response.end(JSON.stringify({ choices: [{ message: { tool_calls } }], usage }));
  };

const expecting = (...answers) => ([asked.length, script] = [0, answers]);
const offered = (index) => asked[index].tools.map((tool) => tool.function.name);

function shopWith(interpreter) {
  const folder = newApp("shop");
  const url = `http://127.0.0.1:${endpoint.address().port}/v1`;
  const settings = JSON.stringify({ interpreter: { url, model: "stand-in", ...interpreter } });
  edit(join(folder, "spec.json"), '"business":', `"settings": ${settings}, "business":`);
  return folder;
}

let always;
before(async () => {
  await once(endpoint.listen(0, "127.0.0.1"), "listening");
  const folder = shopWith({ when: "always", key: "$env.MODEL_KEY", budget: "3s" });
  always = await launch(folder, ["--dev"], { MODEL_KEY: "hush-hush" });
});
after(async () => {
  await always.stop();
  endpoint.closeAllConnections();
  endpoint.close();
});

test("it sees an area's tools, and its write is resolved and waits for a yes", async () => {
  const visitor = new Visitor(always.url);
  expecting(calls(["purchase"]), calls(["addToCart", { product: "the diner mugs", qty: 2, x: 1 }]));
  const reply = await visitor.utter({ text: "a brace of those greasy spoon cups" });
  assert.equal(reply.kind, "confirm-write");
  assert.match(reply.pour.elements.addToCart.props.summary, /2 × Diner Mug/);
  assert.equal(asked[0].url, "/v1/chat/completions");
  assert.equal(asked[0].authorization, "Bearer hush-hush");
  assert.ok(offered(0).includes("browse") && !offered(0).includes("addToCart"));
  assert.ok(offered(1).includes("checkout") && !offered(1).includes("findProducts"));
  assert.doesNotMatch(JSON.stringify(asked), /changePrice|inventory/);

  expecting();
  assert.equal((await visitor.utter({ text: "yes" })).pour.elements.addToCart.type, "receipt");
  expecting(calls(["checkout"]));
  await visitor.utter({ text: "ring it up" });
  assert.ok(offered(0).includes("viewCart"));

  expecting();
  const form = await visitor.utter({ text: "Ada Lovelace, ada@example.com" });
  assert.match(JSON.stringify(form), /"value":"ada@example.com"/);
  assert.deepEqual(asked, []);
});

test("a row is read with its colour, a greeting stays local, and nothing is dropped", async () => {
  const visitor = new Visitor(always.url);
  expecting();
  assert.notEqual((await visitor.utter({ text: "hello" })).kind, "ask");
  await visitor.utter({ shape: "findProducts", args: { color: "Blue" } });
  expecting(calls(["addToCart", { product: "mug", color: "blue" }]));
  const mug = await visitor.utter({ text: "add a blue mug" });
  assert.match(mug.pour.elements.addToCart.props.summary, /Camp Mug.*Blue/);

  expecting(calls(["browse"], ["purchase"]), calls(["findProducts", { text: "socks" }]));
  const both = await new Visitor(always.url).utter({ text: "socks, and my things" });
  assert.match(JSON.stringify(both.pour.elements), /Socks[^]*cart is empty/);
});

test("arguments that do not fit are refused as a visitor's are", async () => {
  expecting(calls(["purchase"]), calls(["addToCart", { product: "Diner Mug", qty: -4 }]));
  const reply = await new Visitor(always.url).utter({ text: "mugs please" });
  assert.equal(reply.kind, "form");
  assert.match(JSON.stringify(reply), /Quantity must be/);
});

test("each failure pours `ask`, with its reason and without the key", async () => {
  const failures = [
    [calls(["changePrice", { product: "Diner Mug", price: 1 }]), /not offered/],
    [calls(["browse", "{oops"]), /no JSON object/],
    [(response) => response.writeHead(429).end("hush-hush"), /status 429/],
    [(response) => response.end("<html>"), /no chat completion/],
    [(response) => response.end(" ".repeat(1 << 20)), /failed/],
    [
      (response) => response.end('{"choices":[{"message":{},"finish_reason":"length"}]}'),
      /cut off/,
    ],
    [(response) => response.destroy(), /failed/],
    [() => {}, /budget/],
  ];
  for (const [answer, reason] of failures) {
    expecting(answer, answer);
    const reply = await new Visitor(always.url).utter({ text: "add a diner mug to my cart" });
    assert.equal(reply.kind, "ask");
    assert.match(reply.pour.state.verify.ask.reason, reason);
  }
  assert.doesNotMatch(always.output(), /hush-hush/);
});

test("where it calls no tool, nothing is proposed, and a question is still quoted", async () => {
  expecting(calls(), calls());
  const visitor = new Visitor(always.url);
  assert.equal((await visitor.utter({ text: "add a diner mug to my cart" })).kind, "ask");
  const reply = await visitor.utter({ text: "is the diner mug dishwasher safe?" });
  assert.match(JSON.stringify(reply.pour.elements), /ishwasher/);
  assert.notEqual(reply.kind, "ask");
});

test("by default it is asked only when the local model is in doubt", async (t) => {
  const served = await launch(shopWith({}));
  t.after(() => served.stop());
  expecting();
  const visitor = new Visitor(served.url);
  assert.equal((await visitor.utter({ text: "show my cart" })).shape, "viewCart");
  assert.deepEqual(asked, []);
  expecting(calls(["browse"]), calls(["findProducts", { color: "blue" }]));
  const reply = await visitor.utter({ text: "qwrt zxvb plok" });
  assert.deepEqual([reply.shape, reply.args.color], ["findProducts", "Blue"]);
});

test("a key in the spec is a fault, and one that is not set stops the server", () => {
  assert.match(
    decant(["check", shopWith({ key: "sk-123" })]).stderr,
    /does not belong in the spec/,
  );
  const { stderr } = decant(["serve", shopWith({ key: "$env.NO_SUCH_KEY" }), "--port", "0"]);
  assert.match(stderr, /NO_SUCH_KEY is not set/);
});

test("bench compares an area's tools with the flat list", async () => {
  const folder = shopWith({});
  const cases = join(folder, "cases.jsonl");
  writeFileSync(cases, JSON.stringify({ text: "my basket", shape: "viewCart" }));
  expecting(calls(["purchase"]), calls(["viewCart"]), calls(["checkout"]));
  const { stdout } = await promisify(execFile)(binary, ["bench", folder, cases, "--json"]);
  const [area, flat] = JSON.parse(stdout).tools;
  assert.equal(area.promptTokens, 100 * (offered(0).length + offered(1).length));
  assert.equal(flat.promptTokens, 100 * offered(2).length);
  assert.deepEqual([area.right.count, flat.right.count], [1, 0]);
});
