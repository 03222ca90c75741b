// Nodes of one application on the PostgreSQL server that tests/support/postgres runs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { decant, launch, newApp, Visitor } from "../support/decant.js";

export const server = process.env.TEST_POSTGRES;
assert.ok(server, "run this under `tests/support/postgres with`");

export const buyer = {
  name: "Ann",
  email: "ann@example.com",
  street: "12 Alder Way",
  city: "Portland",
  postcode: "97205",
  country: "US",
};

export function newDatabase() {
  const name = `shop${randomUUID().slice(0, 8)}`;
  execFileSync("psql", [server, "--command", `CREATE DATABASE ${name}`]);
  return server.replace("/postgres?", `/${name}?`);
}

export const postgres = (command) => execFileSync("tests/support/postgres", [command]);

/** Starts two nodes at once. */
export async function twoNodes(t, folder = newApp("shop"), env = {}, db = newDatabase()) {
  const start = async () => {
    const staff = { DECANT_STAFF: "boss@example.com" };
    const node = await launch(folder, ["--dev", "--db", db], { ...staff, ...env });
    t.after(() => node.stop());
    return node;
  };
  const [one, two] = await Promise.all([start(), start()]);
  const rows = (entity) =>
    JSON.parse(decant(["export", folder, entity, "--json", "--db", db]).stdout);
  return { one, two, start, rows, folder, db };
}

/** The same browser, at another node. */
export const at = (node, visitor) =>
  Object.assign(new Visitor(node.url), { cookie: visitor.cookie });

/** Proposes a write, and gives the body that confirms it. */
export async function propose(visitor, shape, args) {
  return { confirm: (await visitor.ask(shape, args))[shape].props.token };
}

/** Opens the visitor's event stream. The result reads on until a text has come, or to the end. */
export async function listen(visitor) {
  const { body } = await fetch(`${visitor.url}/-/events`, {
    headers: { cookie: visitor.cookie },
    signal: AbortSignal.timeout(60_000),
  });
  const reader = body.getReader();
  let heard = "";
  return async (text) => {
    while (!text || !heard.includes(text)) {
      const { done, value } = await reader.read();
      if (done) break;
      heard += Buffer.from(value);
    }
    return heard;
  };
}
