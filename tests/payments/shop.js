// The real binary, serving a copy of the shop that has chosen Stripe, beside the stand-in.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { secretKey, StandIn, webhookSecret } from "./stand-in.js";

export const decant = process.env.DECANT ?? "build/release/decant";
export const keys = { STRIPE_SECRET_KEY: secretKey, STRIPE_WEBHOOK_SECRET: webhookSecret };
export const owner = "owner@example.com";

/** @typedef {[file: string, from: string, to: string]} Edit */

/**
 * Makes the owner's one edit, points it at the stand-in, and gives the copy's folder.
 * @param {{ api: string, minutes?: number }} settings
 * @param {Edit[]} edits
 */
export function copyShop(settings, edits = []) {
  const folder = mkdtempSync(join(tmpdir(), "decant-payments-"));
  const filter = (/** @type {string} */ path) => basename(path) !== "data";
  cpSync("archetypes/shop", folder, { recursive: true, filter });
  const chosen = JSON.stringify({ stripe: true, ...settings });
  for (const [file, from, to] of [["spec.json", '{ "stripe": false }', chosen], ...edits]) {
    const text = readFileSync(join(folder, file), "utf8");
    assert.ok(text.includes(from), `${file} has no ${from}`);
    writeFileSync(join(folder, file), text.replaceAll(from, to));
  }
  return folder;
}

/**
 * Tries until the check passes, since jobs run in their own time.
 * @template T
 * @param {() => T | Promise<T>} check
 */
export async function eventually(check) {
  for (const end = Date.now() + 30_000; ; await sleep(100)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

/** One browser's cookie, speaking JSON. */
class Visitor {
  cookie = "";

  /** @param {string} url */
  constructor(url) {
    this.url = url;
  }

  /** @param {object} body */
  async utter(body) {
    const headers = { "content-type": "application/json", cookie: this.cookie };
    const request = { method: "POST", headers, body: JSON.stringify(body) };
    const response = await fetch(`${this.url}/-/utter`, request);
    this.cookie = response.headers.get("set-cookie")?.split(";")[0] ?? this.cookie;
    const reply = await response.json();
    assert.equal(response.status, 200, JSON.stringify(reply));
    return reply;
  }

  /**
   * Gives the pour's elements.
   * @param {string} shape
   * @param {object} args
   */
  async ask(shape, args = {}) {
    return (await this.utter({ shape, args })).pour.elements;
  }

  /**
   * Proposes a write and confirms it. Gives the elements of its receipt's pour.
   * @param {string} shape
   * @param {object} args
   */
  async write(shape, args) {
    const proposed = await this.ask(shape, args);
    assert.equal(proposed[shape]?.type, "confirm-write", JSON.stringify(proposed));
    const { elements } = (await this.utter({ confirm: proposed[shape].props.token })).pour;
    assert.equal(elements[shape].type, "receipt", JSON.stringify(elements));
    return elements;
  }
}

export class Shop {
  stripe = new StandIn();
  output = "";
  url = "";
  #folder = "";
  #buyers = 0;
  /** @type {import("node:child_process").ChildProcess | undefined} */
  #server;

  /** @param {{ minutes?: number, edits?: Edit[] }} options */
  async start({ minutes, edits } = {}) {
    await this.stripe.start();
    this.#folder = copyShop({ api: this.stripe.url, minutes }, edits);
    const env = { ...process.env, ...keys, DECANT_STAFF: owner };
    const server = spawn(decant, ["serve", this.#folder, "--port", "0", "--dev"], { env });
    this.#server = server;
    for (const stream of [server.stdout, server.stderr]) {
      stream.on("data", (bytes) => (this.output += bytes));
    }
    const address = () => /listening on (\S+)\n/.exec(this.output)?.[1];
    while (!address() && server.exitCode === null) await sleep(50);
    this.url = address() ?? assert.fail(this.output);
    return this;
  }

  async stop() {
    this.stripe.stop();
    if (this.#server?.kill()) await once(this.#server, "exit");
    rmSync(this.#folder, { recursive: true });
  }

  async signInOwner() {
    const staff = new Visitor(this.url);
    await staff.ask("signIn", { email: owner });
    const code = await eventually(() => /code is (\d{6})/.exec(this.output)?.[1] ?? assert.fail());
    await staff.utter({ text: code });
    return staff;
  }

  /**
   * A new guest orders one fleece.
   * @param {object} answers In place of a US address.
   */
  async order(answers = {}) {
    const buyer = new Visitor(this.url);
    await buyer.write("addToCart", { product: "ridge-fleece", variant: "ridge-fleece-blue-small" });
    const email = `buyer${++this.#buyers}@example.com`;
    const address = { street: "12 Alder Way", city: "Portland", postcode: "97205", country: "US" };
    const parts = await buyer.write("checkout", { name: "Ada", email, ...address, ...answers });
    const order = parts.checkout.props.data;
    return {
      ...order,
      buyer,
      payLink: parts.payLink,
      session: () =>
        this.stripe.sessions.find((one) => one.client_reference_id === order.paymentId) ??
        assert.fail("Stripe has no session for the order"),
      now: async () => (await buyer.ask("orderStatus")).orderStatus.props.item,
    };
  }

  /**
   * Posts an event, and gives the status of the answer.
   * @param {string} body
   */
  async deliver(body, signature = this.stripe.sign(body)) {
    const headers = { "content-type": "application/json", "stripe-signature": signature };
    return (await fetch(`${this.url}/-/hooks/stripe`, { method: "POST", headers, body })).status;
  }

  /**
   * How often `--dev` has printed a mail with these words.
   * @param {string} words
   */
  mailed(words) {
    return this.output.split(words).length - 1;
  }
}
