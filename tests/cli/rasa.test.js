// An application that is made from a Rasa project.
import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { owners, signedIn } from "../support/clinic.js";
import { decant, launch, scratch, Visitor } from "../support/decant.js";

const bikes = "tests/cli/rasa";
const read = (...path) => readFileSync(join(...path), "utf8");

function project(files) {
  const folder = scratch();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

function attempt(source, ...flags) {
  const folder = join(scratch(), "bot");
  return { folder, ...decant(["new", folder, "--rasa", source, ...flags]) };
}

function converted(source, ...flags) {
  const made = attempt(source, ...flags);
  assert.equal(made.status, 0, made.stderr);
  const checked = decant(["check", made.folder]);
  assert.equal(checked.status, 0, checked.stdout + checked.stderr);
  return made;
}

function replay(folder, steps) {
  mkdirSync(join(folder, "conversations"));
  writeFileSync(join(folder, "conversations/talk.json"), JSON.stringify({ steps }));
  const { stdout, stderr } = decant(["test", folder]);
  assert.match(stdout, /1 passed, 0 failed/, stdout + stderr);
}

const intent = (name, ...examples) =>
  `- intent: ${name}\n  examples: |\n${examples.map((line) => `    - ${line}\n`).join("")}`;
const nlu = (...items) => `nlu:\n${items.join("")}`;
const hours = nlu(intent("hours", "when are you open"));

test("it answers as the bot did", () => {
  replay(converted(bikes).folder, [
    { text: "hello", expect: { shows: "Welcome to Spoke & Chain 🚲", hides: "Slack" } },
    { press: "An e-bike", expect: { args: { bike: "electric" }, awaits: "days" } },
    { cancel: true },
    { text: "what deposit do you take", expect: { shows: "The deposit is $50." } },
    { text: "my name is Priya", expect: { shows: "Nice to meet you, Priya." } },
    { text: "I got a puncture", expect: { shows: ["Patch the tube", "Did that help?"] } },
    { press: "No", expect: { shows: "Bring it in" } },
    { text: "order a pizza for me", expect: { kind: "ask" } },
    { text: "is repair R7777 finished", expect: { args: { ticket: "R7777" } } },
    { text: "ship my bike from Derby to the Toon", expect: { kind: "confirm-write" } },
    { text: "yes", expect: { shows: "We will take it from Derby to Newcastle." } },
    { text: "bye", expect: { shows: "Ride safely!" } },
  ]);
});

test("a form asks its questions, and staff see what was confirmed", async (t) => {
  const node = await launch(converted(bikes).folder, ["--dev"], owners);
  t.after(() => node.stop());
  const visitor = new Visitor(node.url);
  const boss = await signedIn(node, "boss");
  const table = async () => JSON.stringify(await boss.ask("listRentalForm"));
  const say = async (text) => (await visitor.utter({ text })).pour.elements;
  for (const [text, question] of [
    ["I'd like to hire an MTB", "For how many days?"],
    ["3", "Do you need a helmet?"],
    ["yes", "Where can we write to you?"],
  ]) {
    assert.equal((await say(text))["rentBike.form"].props.prompt, question);
  }
  assert.equal((await say("ann@example.com")).rentBike.type, "confirm-write");
  assert.doesNotMatch(await table(), /ann@example.com/);
  assert.equal((await say("yes")).rentBike.props.text, "Your mountain bike is ready for 3 days.");
  assert.match(await table(), /ann@example.com/);
  assert.equal((await new Visitor(node.url).utter({ shape: "listRentalForm" })).kind, "gate");
  assert.match(await (await fetch(node.url)).text(), /Welcome to Spoke &amp; Chain/);
});

test("what was not carried over is listed by file, with what to do", () => {
  const { folder, stdout } = converted(bikes);
  const report = read(folder, "RASA.md");
  assert.ok(stdout.startsWith(report));
  for (const line of [
    /## actions\/actions.py\n\n.*`action_track_repair` is code.*`plan` of `trackRepair`/,
    /`validate_rental_form` is code.*`plan` of `rentBike`/,
    /`affirm` needs no shape/,
    /`inform` needs no shape/,
    /lookup table `brand` was left out/,
    /`utter_goodbye` has 2 variations/,
    /`utter_greet` varies by slot or channel/,
    /No shape says `utter_out_of_scope`/,
    /No shape takes the slot `mood`/,
  ]) {
    assert.match(report, line);
  }
  assert.doesNotMatch(report, /utter_rented|`mountain`|regex/);
});

test("Rasa 2's forms, a domain folder, lookup tables and `or` are read", () => {
  const source = project({
    "domain/forms.yaml": `forms:
  order:
    type: [{ type: from_entity, entity: cake }]
    id: [{ type: from_text }]
    extras: [{ type: from_text }]
slots:
  extras: { type: list }`,
    "domain/words/responses.yml": `responses:
  utter_sure: [{ text: "Gladly." }]
  utter_ask_type: [{ text: "Which cake?" }]
  utter_done: [{ text: "Two {type}s for {id}, with {extras}." }]
  utter_offer: [{ text: "All are fresh. Want one?" }]`,
    "data/all.yml": `${nlu(
      intent("order_cake", "I want to order a cake", "order a [brownie](cake)"),
      intent("hungry", "I am starving"),
      intent("freshness", "are the cakes fresh"),
      intent("affirm", "yes"),
    )}- lookup: cake
  examples: |
    - scone
    - tart
stories:
- story: order
  steps:
  - or: [{ intent: order_cake }, { intent: hungry }]
  - action: utter_sure
  - action: order
  - active_loop: order
  - active_loop: null
  - action: utter_done
- story: offer
  steps: [{ intent: freshness }, { action: utter_offer }, { intent: affirm }, { action: order }]`,
  });
  replay(converted(source).folder, [
    { text: "I am starving", expect: { shape: "orderCake", shows: "Gladly. Which cake?" } },
    { cancel: true },
    { text: "are the cakes fresh" },
    { text: "yes please", expect: { awaits: "type" } },
    { text: "a scone", expect: { awaits: "idSlot" } },
    { text: "Kay", expect: { awaits: "extras" } },
    { text: "jam", expect: { kind: "confirm-write" } },
    { confirm: true, expect: { shows: "Two scones for Kay, with jam." } },
  ]);
});

test("areas come from retrieval intents, files and prefixes", () => {
  const named = (...names) => nlu(...names.map((name) => intent(name, `about ${name}`)));
  const source = project({
    "data/nlu.yml": named("card_lost", "ask_card_limit", "card_pin", "weather", "chat/joke"),
    "data/nlu/billing_nlu.yml": named("invoice"),
    "data/loans/nlu.yml": named("rates"),
  });
  assert.deepEqual(converted(source).stdout.split("\n\n")[1].split("\n"), [
    "- billing: invoice",
    "- card: cardLost, askCardLimit, cardPin",
    "- chat: chatJoke",
    "- general: weather",
    "- loans: rates",
  ]);
});

test("the language is the configuration's, unless a flag names one", () => {
  const source = project({ "config.yml": "language: de", "data/nlu.yml": hours });
  const locale = (...flags) => JSON.parse(read(converted(source, ...flags).folder, "spec.json"));
  assert.equal(locale().business.locale, "de");
  assert.equal(locale("--locale", "de-AT").business.locale, "de-AT");
});

test("text stays text, and any name is made fit", () => {
  const words = "Pay $visitor.email {x? y} <script>alert(1)</script> '); drop table x; --";
  const source = project({
    "domain.yml": `responses:
  utter_sign_in: [{ text: ${JSON.stringify(words)} }]
  "utter_\\e[2Jwiped": [{ text: "a\\_b" }]
  utter_done: [{ text: "Got {end}" }]
forms:
  email: { required_slots: [end] }`,
    "data/nlu.yml": `${nlu(
      intent("sign_in", "how do I pay", "# chips", "a [](b) c", '[x]{"entity": }'),
      intent("../../pour", "pour it"),
      intent("привет", "zdravstvuy"),
      intent("2fa", "second factor"),
      intent("write", 'note [down]{"entity": "end", "value": "\\"] os.exit() -- \\\\"}'),
    )}rules:
- steps: [{ intent: write }, { action: email }, { active_loop: null }, { action: utter_done }]`,
  });
  const { folder, stdout } = converted(source);
  assert.ok(!stdout.includes("\u001b"));
  assert.match(stdout, /An example of `sign_in` was left out/);
  assert.match(stdout, /area: pourIntent\n- general: write, signInIntent, intent, intent2fa\n/);
  replay(folder, [
    { shape: "signInIntent", expect: { shows: words } },
    { shape: "write", args: { end: "down" } },
    { confirm: true, expect: { shows: 'Got "] os.exit() -- \\' } },
  ]);
});

test("files read the same however they were saved", () => {
  const made = (source) => {
    const { folder } = converted(source);
    const files = readdirSync(folder, { recursive: true }).filter((name) => /\w\.\w+$/.test(name));
    return files.sort().map((name) => read(folder, name));
  };
  const clean = made(bikes);
  for (const save of [
    (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
    (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  ]) {
    const source = scratch();
    cpSync(bikes, source, { recursive: true });
    for (const name of ["domain.yml", "config.yml", "data/nlu.yml", "data/faq.yml"]) {
      writeFileSync(join(source, name), save(read(source, name)));
    }
    assert.deepEqual(made(source), clean);
  }
});

test("bad input is refused with its cause, and leaves nothing", () => {
  const doubling = (_, at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]`;
  const bomb = ["a0: &a0 x", ...Array.from({ length: 30 }, doubling)].join("\n");
  const withDomain = (text) => project({ "data/nlu.yml": hours, "domain.yml": text });
  for (const [source, cause] of [
    [join(scratch(), "absent"), /there is no folder .*absent/],
    [project({ "notes.txt": "hello" }), /holds no intent with examples/],
    [project({ "data/nlu.md": "## intent:greet\n- hi\n" }), /nlu.md: Rasa 1's Markdown/],
    [project({ "data/nlu.yml": nlu(intent("affirm", "yes")) }), /nothing to convert/],
    [project({ "data/nlu.yml": "nlu:\n- intnet: a\n" }), /nlu.yml: item 1 of nlu should hold/],
    [project({ "data/nlu.yml": hours, "config.yml": "language: '?'" }), /config.yml/],
    [withDomain("intents:\n  - a\n b: [\n"), /domain.yml:3: this YAML cannot be read/],
    [withDomain("slots:\n\ta: {}\n\tb: {}\n"), /Indent with spaces/],
    [withDomain('a: "open\nb: c\n'), /never closed/],
    [withDomain("slots: {}\nslots: {}\n"), /domain.yml:2: .*"slots" is here twice/],
    [withDomain("slots: {}\n---\nforms: {}\n"), /only one YAML document/],
    [withDomain("responses:\n  - utter_a\n"), /domain.yml: responses should hold names/],
    [withDomain(bomb), /too large once its aliases are expanded/],
    [withDomain("a: &a [*a]"), /refers to what holds it/],
    [withDomain(`a: ${"[".repeat(100)}${"]".repeat(100)}`), /nests more than/],
    [withDomain("#".repeat(21 << 20)), /domain.yml is over 20 MB/],
    [withDomain(Buffer.from("a: b\nc: caf\xe9\n", "latin1")), /domain.yml:2: not UTF-8/],
  ]) {
    const { folder, status, stderr } = attempt(source);
    assert.match(stderr, cause);
    assert.notEqual(status, 0);
    assert.ok(!existsSync(folder));
  }
  assert.match(attempt(bikes, "--archetype", "shop").stderr, /excludes/);
  const used = project({ "mine.txt": "mine" });
  assert.match(decant(["new", used, "--rasa", bikes]).stderr, /is not empty/);
  assert.deepEqual(readdirSync(used), ["mine.txt"]);
});
