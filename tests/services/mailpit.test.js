// Every mail template of both archetypes is sent by the event that it is for, to a Mailpit that
// takes mail only after STARTTLS and a password.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Guesthouse, inDays, owner, Shop } from "../payments/shop.js";
import { refusal } from "../payments/stand-in.js";
import { certificateFor } from "../support/certificate.js";
import { eventually, Visitor } from "../support/decant.js";
import { freeAddress, startProgram } from "./program.js";

const password = "p@ss/word";
const name = "Zoë Ångström";

async function startMailpit(context) {
  const { folder } = certificateFor("localhost");
  writeFileSync(join(folder, "users"), `decant:${password}\n`);
  const [web, smtp] = [await freeAddress(), await freeAddress()];
  const flags = `--listen ${web} --smtp ${smtp} --database ${folder}/mail.db --quiet
    --smtp-tls-cert ${folder}/fullchain.pem --smtp-tls-key ${folder}/privkey.pem
    --smtp-require-starttls --smtp-auth-file ${folder}/users --smtp-strict-rfc-headers
    --smtp-disable-rdns --disable-version-check`;
  context.after(await startProgram("mailpit", flags.split(/\s+/), `http://${web}`));
  const get = async (path) => (await fetch(`http://${web}/api/v1/${path}`)).json();
  const inbox = async () => {
    const { messages } = await get("messages?limit=500");
    return Promise.all(messages.map(({ ID }) => get(`message/${ID}`)));
  };
  return { smtp, inbox };
}

async function open(context, Business, secret = password) {
  const { smtp, inbox } = await startMailpit(context);
  const business = new Business();
  const env = {
    DECANT_SMTP_URL: `smtp://decant:${encodeURIComponent(secret)}@${smtp}`,
    DECANT_MAIL_FROM: "Café Décant <hello@example.com>",
    // Nothing answers for a supplier here, so a reorder is refused.
    VENDOR_URL: `${(await business.stripe.start()).url}/v1/vendor`,
    VENDOR_KEY: "key",
  };
  context.after(() => business.stop());
  return { business: await business.start({ flags: [], env }), inbox };
}

async function signIn(business, inbox, email) {
  const visitor = new Visitor(business.url);
  await visitor.ask("signIn", { email });
  const code = await eventually(async () => {
    const { Subject, Text } = (await inbox()).find(({ To }) => To[0].Address === email);
    return /code is (\d{6})/.exec(Subject + Text)[1];
  });
  await visitor.utter({ text: code });
  return visitor;
}

/** Whether the text has all of the template's own words, in order. */
function fits(text, template) {
  const words = template.split(/\{[\w.]+\?[^}]*\}|\$[A-Za-z]\w*(?:\.\w+)*|\s+/);
  let from = 0;
  return words.every((word) => (from = text.indexOf(word, from)) >= 0);
}

async function checkInbox(context, business, inbox) {
  const files = readdirSync(business.folder, { recursive: true });
  const templates = files.filter((file) => /(^|\/)mail\/.*\.txt$/.test(file));
  const mails = await eventually(async () => {
    const all = await inbox();
    const unsent = templates.filter((file) => {
      const template = readFileSync(join(business.folder, file), "utf8");
      return !all.some(({ Subject, Text }) => fits(`${Subject}\n${Text}`, template));
    });
    assert.deepEqual(unsent, []);
    return all;
  });
  for (const { From, Username, Subject, Text } of mails) {
    assert.deepEqual([From.Name, Username], ["Café Décant", "decant"]);
    assert.doesNotMatch(`${Subject}\n${Text}`, /\$[a-z]|[{}\uFFFD]|\w {2}| [.,]\s/);
  }
  assert.ok(mails.some(({ Text }) => Text.includes(name)));
  context.diagnostic(`${templates.length} templates, ${mails.length} mails`);
}

/** Pays, and gives the order with a whole refund that Stripe could report. */
async function pay(business, order) {
  const session = business.stripe.pay(await eventually(order.session));
  await business.tell("checkout.session.completed", session);
  const { payment_intent, amount_total: amount } = session;
  return { ...order, whole: { id: `re_${session.id}`, payment_intent, amount } };
}

/** A refund at Stripe that fails later, a dispute, and a payment that Stripe refuses. */
async function haveTrouble(business) {
  const { whole } = await pay(business, await business.order({ name }));
  await business.tell("refund.created", { ...whole, status: "succeeded" });
  await business.tell("refund.failed", { ...whole, status: "failed", failure_reason: "declined" });
  await business.tell("charge.dispute.created", { ...whole, status: "needs_response" });
  business.stripe.interfere = () => refusal(400, "No payment method is enabled");
  await business.order();
  await business.settle();
  business.stripe.behave();
}

test("the shop's mail arrives", async (context) => {
  const { business: shop, inbox } = await open(context, Shop);
  const staff = await signIn(shop, inbox, owner);
  await haveTrouble(shop);
  const order = await pay(shop, await shop.order({ giftNote: "Two lines,\nand a ✓" }));
  await staff.write("markShipped", { order: order.id, tracking: "1Z999" });
  const fleece = { product: "ridge-fleece", variant: "ridge-fleece-blue-small" };
  await staff.write("reorder", { ...fleece, qty: 2 });
  await checkInbox(context, shop, inbox);
  assert.ok((await inbox()).some(({ Text }) => /Two lines,[\s>]+and a ✓/.test(Text)));
});

test("the guesthouse's mail arrives", async (context) => {
  const { business: house, inbox } = await open(context, Guesthouse);
  const staff = await signIn(house, inbox, owner);
  const spec = readFileSync(join(house.folder, "spec.json"), "utf8");
  const [, timeZone] = /"timezone": "(.*?)"/i.exec(spec);
  const soon = new Date(Date.now() + 62_000).toLocaleString("sv", { timeZone });
  await staff.write("remindMe", { on: soon.slice(0, 10), time: soon.slice(11, 16) });
  await haveTrouble(house);

  const stay = await pay(house, await house.order({ dates: `${inDays(1)}/${inDays(4)}` }));
  await stay.buyer.write("extendStay", { booking: stay.id });
  await staff.write("refundBooking", { booking: stay.id, amount: 5 });
  const cancelled = await house.order();
  await house.settle();
  await cancelled.buyer.write("cancelBooking", { booking: cancelled.id });
  await pay(house, cancelled);
  await checkInbox(context, house, inbox);
});

test("with a wrong password nothing arrives, and the mail is kept", async (context) => {
  const { business: shop, inbox } = await open(context, Shop, "another");
  await shop.order();
  const kept = "SELECT id FROM jobs WHERE kind = 'mail' AND trouble > '' AND due IS NOT NULL";
  await eventually(() => assert.ok(shop.query(kept).length > 0));
  assert.deepEqual(await inbox(), []);
});
