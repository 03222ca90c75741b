// One address at its limits, beside another visitor, with the default settings.
import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { eventually, newApp, Visitor } from "../support/decant.js";
import { serving } from "./buying.js";

const HEAVY = "127.0.0.2";

function notebook() {
  const app = newApp("blank");
  const input = { title: "string?", body: "text?", tags: "string[]?", data: "json?" };
  const keep = (asks) => ({
    asks,
    effect: "write",
    input: { ...input, essay: { type: "text?", max: 50_000 } },
    plan: [{ call: "note.insert", with: { body: "$body", data: "$data" } }],
  });
  const spec = {
    decant: 1,
    business: { name: "Notebook" },
    entities: { note: { fields: { body: "text?", data: "json?" } } },
    personas: { staff: { when: "identity.staff" }, guest: { when: "true" } },
    shapes: {
      notes: {
        asks: "Notes",
        data: { write: ["note"] },
        shapes: {
          hello: { asks: "Say hello", say: "Hello." },
          keep: keep("Keep a note"),
          file: { ...keep("File a record"), allow: ["staff"] },
        },
      },
    },
  };
  writeFileSync(join(app, "spec.json"), JSON.stringify(spec));
  return app;
}

/** Gives the status of one request from that address. */
async function statusFrom(localAddress, url, { body, headers } = {}) {
  const all = { "content-type": "application/json", ...headers };
  const method = body ? "POST" : "GET";
  const sent = request(url, { localAddress, method, headers: all, agent: false });
  const [response] = await once(sent.end(JSON.stringify(body)), "response");
  response.destroy();
  return response.statusCode;
}

const nested = (depth) => (depth === 0 ? 1 : [nested(depth - 1)]);

test("an answer that is too large or too deep is a form error, and is not kept", async (t) => {
  const server = await serving(t, notebook());
  for (const [args, told] of [
    [{ title: "x".repeat(1001) }, "Title must be at most 1000 characters long"],
    [{ body: "x".repeat(200_000) }, "Body must be at most 10000 characters long"],
    [{ essay: "x".repeat(50_001) }, "Essay must be at most 50000 characters long"],
    [{ tags: Array(201).fill("x") }, "Tags must have at most 200 items"],
    [{ tags: Array(100).fill("x".repeat(900)) }, "20000 characters long in all"],
    [{ data: { a: "x".repeat(20_000) } }, "Data must be at most 20000 characters long"],
    [{ data: nested(62) }, "Data must not be nested more than 16 deep"],
    [{ title: nested(62) }, "Title must not be nested more than 16 deep"],
  ]) {
    const visitor = new Visitor(server.url);
    const reply = JSON.stringify(await visitor.utter({ shape: "keep", args }));
    assert.ok(reply.includes(told) && reply.length < 10_000, reply.slice(0, 2000));
    await visitor.utter({ shape: "file", args });
    await visitor.utter({ shape: "hello" });
    const trail = await fetch(`${server.url}/-/trail`, { headers: { cookie: visitor.cookie } });
    assert.ok(trail.ok && (await trail.text()).length < 30_000);
  }
  const most = { body: "é".repeat(10_000), essay: "x".repeat(50_000), data: nested(16) };
  const visitor = new Visitor(server.url);
  await visitor.write("keep", most);
  await visitor.utter({ shape: "hello" });
});

test("an address that has stored its fill can still read, and others can write", async (t) => {
  const server = await serving(t, notebook());
  const args = { essay: "x".repeat(50_000) };
  const headers = { "x-forwarded-for": "192.0.2.7" };
  const post = (body, more) => statusFrom("127.0.0.1", `${server.url}/-/utter`, { body, ...more });
  let turns = 0;
  while (turns < 700 && (await post({ shape: "keep", args }, { headers })) === 200) turns++;
  assert.ok(turns > 50 && turns < 700, `${turns} turns`);
  assert.equal(await post({ shape: "hello" }, { headers }), 429);
  assert.equal(await statusFrom("127.0.0.1", server.url, { headers }), 200);
  assert.equal(await post({ shape: "hello" }), 200);
});

test("an address that holds every connection or stream gives way to another", async (t) => {
  const server = await serving(t, notebook(), ["--max-connections", "20"]);
  const visitor = new Visitor(server.url);
  await visitor.utter({ shape: "hello" });
  const port = Number(new URL(server.url).port);
  const sockets = [];
  t.after(() => sockets.forEach((socket) => socket.destroy()));
  const hold = async () => {
    const socket = connect({ port, host: "127.0.0.1", localAddress: HEAVY });
    sockets.push(socket.on("error", () => {}).resume());
    return once(socket, "connect").then(() => socket);
  };

  for (let stream = 0; stream < 16; stream++) {
    const socket = await hold();
    socket.write(`GET /-/events HTTP/1.1\r\nCookie: ${visitor.cookie}\r\n\r\n`);
    assert.match(String(await once(socket, "data")), /^HTTP\/1.1 200/);
  }
  const headers = { cookie: visitor.cookie };
  assert.equal(await statusFrom(HEAVY, `${server.url}/-/events`, { headers }), 503);
  assert.equal(await statusFrom("127.0.0.3", `${server.url}/-/events`, { headers }), 200);

  for (let idle = 0; idle < 200; idle++) await hold();
  assert.equal(await statusFrom("127.0.0.4", server.url), 200);
  await eventually(() => assert.ok(sockets[1].closed || sockets[0].closed));
});
