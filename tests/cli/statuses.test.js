// An http call whose service answers with a status of failure.
import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import { launch, scratch, Visitor } from "../support/decant.js";

test("a declared status is an answer, and any other a failure", async (t) => {
  const service = createServer((request, response) => {
    response.statusCode = Number(request.url.slice(1));
    response.end('{"holder": "Ann"}');
  });
  await once(service.listen(0, "127.0.0.1").unref(), "listening");
  const look = {
    kind: "http",
    url: `http://127.0.0.1:${service.address().port}/$status`,
    statuses: { 404: null, 409: { text: "Held by $body.holder" } },
  };
  const locker = { asks: "A locker", input: { status: "int" }, plan: "look", empty: "No locker." };
  const spec = { decant: 1, business: { name: "Gym" }, calls: { look }, shapes: { locker } };
  const folder = scratch();
  writeFileSync(join(folder, "spec.json"), JSON.stringify(spec));
  const node = await launch(folder);
  t.after(() => node.stop());

  const ask = async (status) => (await new Visitor(node.url).ask("locker", { status })).locker;
  assert.equal((await ask(404)).props.text, "No locker.");
  assert.match(JSON.stringify(await ask(409)), /Held by Ann/);
  assert.equal((await ask(410)).type, "failed");
});
