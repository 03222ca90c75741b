// The real binary, serving a copy of an archetype that has chosen Stripe, beside the stand-in.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { edit, eventually, launch, newApp, scratch, Visitor } from "../support/decant.js";
import { secretKey, StandIn, webhookSecret } from "./stand-in.js";

export const keys = { STRIPE_SECRET_KEY: secretKey, STRIPE_WEBHOOK_SECRET: webhookSecret };
export const owner = "owner@example.com";

/** Makes an application with the owner's one edit, pointed at the stand-in. Gives its folder. */
export function shopWithStripe(standIn, settings = {}, archetype = "shop") {
  const folder = newApp(archetype);
  const chosen = JSON.stringify({ stripe: true, api: standIn.url, ...settings });
  edit(join(folder, "spec.json"), '{ "stripe": false }', chosen);
  return folder;
}

class Business {
  stripe = new StandIn();
  url = "";
  folder = "";
  archetype = "";
  #database = join(scratch(), "decant.db");
  #served;
  #buyers = 0;

  /** Each of `edits` is a file, a text in it and its replacement. */
  async start({ settings = {}, edits = [], flags = ["--dev"], env = {} } = {}) {
    this.folder = shopWithStripe(await this.stripe.start(), settings, this.archetype);
    for (const [file, from, to] of edits) edit(join(this.folder, file), from, to);
    const all = [...flags, "--db", this.#database, "--rate-limit", "0"];
    this.#served = await launch(this.folder, all, { ...keys, DECANT_STAFF: owner, ...env });
    this.url = this.#served.url;
    return this;
  }

  async stop() {
    this.stripe.stop();
    await this.#served?.stop();
  }

  signInOwner(mail = this.#served.output) {
    return new Visitor(this.url).signIn(owner, mail);
  }

  newEmail() {
    return `buyer${++this.#buyers}@example.com`;
  }

  sessionOf(payment) {
    const session = this.stripe.sessions.findLast((one) => one.client_reference_id === payment);
    return session ?? assert.fail("Stripe has no session for the payment");
  }

  /** Posts an event, and gives the status of the answer. */
  async deliver(body, signature = this.stripe.sign(body)) {
    const headers = { "content-type": "application/json", "stripe-signature": signature };
    return (await fetch(`${this.url}/-/hooks/stripe`, { method: "POST", headers, body })).status;
  }

  /** Delivers an event about the object, and waits for all that follows from it. */
  async tell(type, object) {
    assert.equal(await this.deliver(this.stripe.event(type, object)), 200);
    await this.settle();
  }

  /** How often `--dev` has printed a mail with these words. */
  mailed(words) {
    return this.#served.output().split(words).length - 1;
  }

  /** The subjects of the mail that `--dev` has printed for that address, oldest first. */
  subjects(address) {
    const lines = [...this.#served.output().matchAll(/mail to (\S+): (.*)/g)];
    return lines.filter(([, to]) => to === address).map(([, , subject]) => subject);
  }

  /** The rows of a query on the database itself, where money is in minor units. */
  query(sql) {
    const program = `import json, sqlite3, sys
database = sqlite3.connect(sys.argv[1])
database.row_factory = sqlite3.Row
print(json.dumps([dict(row) for row in database.execute(sys.argv[2])]))`;
    return JSON.parse(String(execFileSync("python3", ["-Sc", program, this.#database, sql])));
  }

  /** Waits until every job whose time has come has ended. */
  async settle() {
    const waiting = "SELECT name, trouble FROM jobs WHERE due IS NOT NULL AND planned <= ";
    await eventually(() => assert.deepEqual(this.query(waiting + (Date.now() + 5000)), []));
    // The server's output was written before this answer, so it has been read by then.
    await fetch(`${this.url}/-/health`);
  }
}

export class Shop extends Business {
  archetype = "shop";

  /** A new guest orders one fleece, to a US address unless `answers` say otherwise. */
  async order(answers = {}) {
    const buyer = new Visitor(this.url);
    await buyer.write("addToCart", { product: "ridge-fleece", variant: "ridge-fleece-blue-small" });
    const email = this.newEmail();
    const address = { street: "12 Alder Way", city: "Portland", postcode: "97205", country: "US" };
    const parts = await buyer.write("checkout", { name: "Ada", email, ...address, ...answers });
    const order = parts.checkout.props.data;
    return {
      ...order,
      buyer,
      payLink: parts.payLink,
      session: () => this.sessionOf(order.paymentId),
      now: async () => (await buyer.ask("orderStatus")).orderStatus.props.item,
    };
  }
}

/** The date that many days from now. */
export const inDays = (days) => new Date(Date.now() + days * 864e5).toISOString().slice(0, 10);

export class Guesthouse extends Business {
  archetype = "booking";
  #nextFree = 30;

  /** A new guest books three free nights in the Garden Room, unless `answers` say otherwise. */
  async order(answers = {}) {
    const buyer = new Visitor(this.url);
    const dates = `${inDays(this.#nextFree)}/${inDays((this.#nextFree += 3))}`;
    const stay = { room: "garden", dates, guests: 2, name: "Ann Lee", email: this.newEmail() };
    const booking = (await buyer.write("bookRoom", { ...stay, ...answers })).bookRoom.props.data;
    return {
      ...booking,
      buyer,
      session: () => this.sessionOf(booking.payment),
      now: async () => (await buyer.ask("bookingStatus")).bookingStatus.props.item,
    };
  }
}
