// The real binary, serving a copy of the shop that has chosen Stripe, beside the stand-in.
import assert from "node:assert/strict";
import { join } from "node:path";
import { edit, launch, newApp, Visitor } from "../support/decant.js";
import { secretKey, StandIn, webhookSecret } from "./stand-in.js";

export const keys = { STRIPE_SECRET_KEY: secretKey, STRIPE_WEBHOOK_SECRET: webhookSecret };
const owner = "owner@example.com";

/** Makes a shop with the owner's one edit, pointed at the stand-in, and gives its folder. */
export function shopWithStripe(standIn, settings = {}) {
  const folder = newApp("shop");
  const chosen = JSON.stringify({ stripe: true, api: standIn.url, ...settings });
  edit(join(folder, "spec.json"), '{ "stripe": false }', chosen);
  return folder;
}

export class Shop {
  stripe = new StandIn();
  url = "";
  #served;
  #buyers = 0;

  /** Each of `edits` is a file, a text in it and its replacement. */
  async start({ settings = {}, edits = [] } = {}) {
    const folder = shopWithStripe(await this.stripe.start(), settings);
    for (const [file, from, to] of edits) edit(join(folder, file), from, to);
    this.#served = await launch(folder, ["--dev"], { ...keys, DECANT_STAFF: owner });
    this.url = this.#served.url;
    return this;
  }

  async stop() {
    this.stripe.stop();
    await this.#served?.stop();
  }

  signInOwner() {
    return new Visitor(this.url).signIn(owner, this.#served.output);
  }

  /** A new guest orders one fleece, to a US address unless `answers` say otherwise. */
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

  /** Posts an event, and gives the status of the answer. */
  async deliver(body, signature = this.stripe.sign(body)) {
    const headers = { "content-type": "application/json", "stripe-signature": signature };
    return (await fetch(`${this.url}/-/hooks/stripe`, { method: "POST", headers, body })).status;
  }

  /** How often `--dev` has printed a mail with these words. */
  mailed(words) {
    return this.#served.output().split(words).length - 1;
  }
}
