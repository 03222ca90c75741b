// Buyers who try again when they get no answer, and an audit of what they were promised.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { Agent, request } from "node:http";
import { join } from "node:path";
import { decant, edit, launch, newApp } from "../support/decant.js";

const STOCK = 1_000_000;
const ADDRESS = { street: "12 Alder Way", city: "Portland", postcode: "97205", country: "US" };

/** The demo shop, with candles enough for everyone. */
export function candleShop() {
  const app = newApp("shop");
  const candle = '"LE-601", "material": "Soy", "price": 12, "stock": ';
  edit(join(app, "seed/variant.json"), `${candle}30`, `${candle}${STOCK}`);
  return app;
}

/** The flags for a crowd, which orders more than the guests of one address may. */
export const UNCAPPED = ["--dev", "--rate-limit", "0"];

/** A server that ends with the test. */
export async function serving(t, ...args) {
  const server = await launch(...args);
  t.after(() => server.stop());
  return server;
}

/** The server was cut off, or said that it had failed. */
export class NoAnswer extends Error {}

const agent = new Agent({ keepAlive: true });

function post(url, cookie, body) {
  const headers = { "content-type": "application/json", cookie };
  return new Promise((resolve, reject) => {
    const cutOff = (error) => reject(new NoAnswer(error.message));
    const take = (response) => {
      let text = "";
      response.setEncoding("utf8").on("data", (piece) => (text += piece));
      response.on("error", cutOff).on("end", () => resolve({ response, text }));
    };
    request(url, { method: "POST", headers, agent }, take)
      .on("error", cutOff)
      .end(JSON.stringify(body));
  });
}

/** Buys one candle an order, each order under a name of its own. */
export class Buyer {
  cookie = "";
  /** The name on each order whose receipt came, with its number. */
  receipts = new Map();
  /** How many confirmations got no answer. */
  inDoubt = 0;
  #steps = this.#shop();
  #body;

  /** A `streaming` buyer confirms orders by /-/stream. */
  constructor(id, { streaming = false } = {}) {
    Object.assign(this, { id, streaming });
    this.#body = this.#steps.next().value;
  }

  *#shop() {
    const tokenOf = (text) => /"token":"(c_\w+)"/.exec(text)?.[1] ?? assert.fail(text);
    for (;;) {
      const name = `Buyer ${this.id} Visit ${this.receipts.size}`;
      const offer = yield { shape: "addToCart", args: { product: "cedar-candle" } };
      assert.match(yield { confirm: tokenOf(offer) }, /"type":"receipt"/);
      const email = `buyer${this.id}@example.com`;
      const bill = yield { shape: "checkout", args: { name, email, ...ADDRESS } };
      const receipt = yield { confirm: tokenOf(bill) };
      assert.match(receipt, /"type":"receipt"/);
      this.receipts.set(name, Number(/Order (\d+)/.exec(receipt)[1]));
    }
  }

  /** Takes one turn. After a NoAnswer, the next step sends the same again. */
  async step(url) {
    const route = this.streaming && this.#body.confirm ? "stream" : "utter";
    this.inDoubt += this.#body.confirm ? 1 : 0;
    const { response, text } = await post(`${url}/-/${route}`, this.cookie, this.#body);
    if (response.statusCode >= 500) throw Object.assign(new NoAnswer(text), { response });
    assert.equal(response.statusCode, 200, text);
    this.inDoubt -= this.#body.confirm ? 1 : 0;
    this.cookie = response.headers["set-cookie"]?.[0].split(";")[0] ?? this.cookie;
    this.#body = this.#steps.next(text).value;
  }

  /** Goes on to the next receipt for an order. */
  async buy(url) {
    for (const had = this.receipts.size; this.receipts.size === had; ) await this.step(url);
  }

  /** Goes on until a turn gets no answer, and gives that error. */
  async persist(url, afterEach = () => {}) {
    try {
      for (;;) afterEach(await this.step(url));
    } catch (error) {
      if (error instanceof NoAnswer) return error;
      throw error;
    }
  }
}

export const crowd = (size) => Array.from({ length: size }, (_, id) => new Buyer(id));
export const receiptsOf = (buyers) => new Map(buyers.flatMap((buyer) => [...buyer.receipts]));

function rows(app, entity) {
  const exported = decant(["export", app, entity, "--json"]);
  assert.equal(exported.status, 0, exported.stderr);
  return JSON.parse(exported.stdout);
}

/** Checks that the file is sound and that each order is whole. Gives each name's order number. */
export function audit(app) {
  const check = `import sqlite3, sys
print(*sqlite3.connect(sys.argv[1]).execute("PRAGMA integrity_check").fetchone())`;
  const checked = spawnSync("python3", ["-c", check, join(app, "data/decant.db")]);
  assert.equal(`${checked.stdout}${checked.stderr}`, "ok\n");

  const orders = rows(app, "order").sort((a, b) => a.number - b.number);
  orders.forEach((order, index) => assert.equal(order.number, 1001 + index));
  const lines = rows(app, "orderLine").map((line) => `${line.order} has ${line.qty}`);
  assert.deepEqual(lines.sort(), orders.map((order) => `${order.id} has 1`).sort());
  const candle = rows(app, "variant").find((variant) => variant.sku === "LE-601");
  assert.equal(candle.stock, STOCK - orders.length);
  const numbers = new Map(orders.map((order) => [order.name, order.number]));
  assert.equal(numbers.size, orders.length, "an order was doubled");
  return numbers;
}
