// A mail server that is missing, that hangs, or that refuses.
import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { decant, eventually, newApp, Visitor } from "../support/decant.js";
import { serving } from "./buying.js";

/** `answer` gives the reply to a command, or to "" for the greeting. Null is silence. */
async function mailServer(t, answer = () => undefined) {
  const seen = { text: "", connections: 0 };
  const sockets = [];
  const server = createServer((socket) => {
    sockets.push(socket.on("error", () => {}));
    seen.connections++;
    let inData = false;
    const reply = (command, usual) => {
      const chosen = answer(command);
      if (chosen !== null) socket.write(`${chosen ?? usual}\r\n`);
    };
    socket.on("data", (bytes) => {
      const text = String(bytes);
      if (inData) seen.text += text;
      if (inData && !seen.text.endsWith("\r\n.\r\n")) return;
      inData = text.startsWith("DATA");
      reply(text, inData ? "354 Go on" : "250 OK");
    });
    reply("", "220 Ready");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => (server.close(), sockets.forEach((socket) => socket.destroy())));
  seen.env = {
    DECANT_SMTP_URL: `smtp://127.0.0.1:${server.address().port}`,
    DECANT_MAIL_FROM: "shop@example.com",
    DECANT_STAFF: "boss@example.com",
  };
  return seen;
}

function appWith(shapes) {
  const app = newApp("blank");
  const entities = { note: { title: "text", fields: { text: "string" } } };
  const desk = { asks: "Desk", data: { write: ["note"] }, shapes };
  const spec = { decant: 1, business: { name: "Desk" }, entities, shapes: { desk } };
  writeFileSync(join(app, "spec.json"), JSON.stringify(spec));
  return app;
}

const notes = { asks: "List the notes", plan: [{ call: "note.list" }] };
const mailStaff = { call: "mail.send", with: { to: "staff", subject: "A knock", text: "Hello" } };
const knock = { asks: "Knock", effect: "write", plan: [mailStaff] };

test("only an application that mails needs a mail server to serve the public", async (t) => {
  const mailing = appWith({ knock });
  const env = { DECANT_SMTP_URL: "" };
  const publicly = ["--public-url", "https://shop.example"];
  for (const flags of [publicly, ["--host", "0.0.0.0"]]) {
    const refused = decant(["serve", mailing, "--port", "0", ...flags], { env });
    assert.equal(refused.status, 2);
    assert.match(refused.stderr, /sends mail.*DECANT_SMTP_URL/);
  }
  assert.match((await serving(t, mailing, [], env)).output(), /event="no_mail"/);
  await serving(t, appWith({ notes }), publicly, env);
});

test("a mail server that hangs holds up no other job, and no stop", async (t) => {
  const smtp = await mailServer(t, () => null);
  const insert = { call: "note.insert", with: { text: "Rung" } };
  const notify = { call: "trail.notify", with: { text: "Ding" } };
  const ring = { asks: "Ring", effect: "write", plan: [notify] };
  const rung = { asks: "Note a ring", effect: "write", on: { event: "ring" }, plan: [insert] };
  const server = await serving(t, appWith({ notes, knock, ring, rung }), [], smtp.env);
  const visitor = new Visitor(server.url);
  for (let mail = 0; mail < 20; mail++) await visitor.write("knock");
  await eventually(() => assert.equal(smtp.connections, 8));
  await visitor.write("ring");
  await eventually(async () => assert.match(JSON.stringify(await visitor.ask("notes")), /Rung/));
  assert.doesNotMatch(server.output(), /job_failed/, "no mail had to time out first");
  assert.equal(await server.stop(), 0);
  await eventually(() => assert.equal(server.output().match(/stopped while waiting/g).length, 8));
});

test("a mail that was taken is sent once, though the server never answers QUIT", async (t) => {
  const smtp = await mailServer(t, (command) => (command.startsWith("QUIT") ? null : undefined));
  const server = await serving(t, appWith({ knock }), [], smtp.env);
  await new Visitor(server.url).write("knock");
  await eventually(() => assert.match(smtp.text, /A knock/));
  assert.equal(await server.stop(), 0);
  assert.doesNotMatch(server.output(), /job_failed/);
});

test("failed mail is listed in the server's words, and can be sent again", async (t) => {
  let refusing = true;
  const smtp = await mailServer(t, (command) =>
    refusing && command.startsWith("RCPT") ? "550 5.1.1 Nobody by that name" : undefined,
  );
  const failed = { asks: "Failed mail", plan: [{ call: "mail.failed", across: true }] };
  const again = { asks: "Resend", effect: "write", plan: [{ call: "mail.resend", across: true }] };
  const server = await serving(t, appWith({ knock, failed, again }), [], smtp.env);
  const visitor = new Visitor(server.url);
  const listed = async () => JSON.stringify(await visitor.ask("failed"));
  await visitor.write("knock");
  await eventually(async () => assert.match(await listed(), /given up/));
  for (const told of [/A knock/, /boss@example.com/, /Nobody by that name/]) {
    assert.match(await listed(), told);
  }
  assert.match(server.output(), /job_failed.*550 5.1.1 Nobody by that name/);

  refusing = false;
  await visitor.write("again");
  await eventually(async () => assert.doesNotMatch(await listed(), /A knock/));
  assert.equal(smtp.text.match(/A knock/g).length, 1);
});
