// The database's files: whose they are, who reads them, what leaves them, and restoring them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { decant, eventually, launch, newApp, scratch, Visitor } from "../support/decant.js";
import { Disk } from "./disk.js";

const candle = { product: "cedar-candle" };
const filesIn = (folder) =>
  fs
    .readdirSync(folder)
    .map((name) => ({ name, file: join(folder, name), status: fs.statSync(join(folder, name)) }))
    .filter(({ status }) => status.isFile())
    .map(({ name, file, status }) => ({
      name,
      mode: status.mode & 0o777,
      bytes: fs.readFileSync(file, "latin1"),
    }));
const cartLines = (app) => JSON.parse(decant(["export", app, "cartLine", "--json"]).stdout).length;

/** Ends without closing, as a program that was killed. */
function sqlite(file, script) {
  const program = `import os, sqlite3, sys
(connection := sqlite3.connect(sys.argv[1])).executescript(sys.argv[2])
os._exit(0)`;
  execFileSync("python3", ["-c", program, file, script]);
}

async function serve(t, app, env) {
  const server = await launch(app, ["--dev"], env);
  t.after(() => server.stop());
  return server;
}

test("another program's file is refused untouched", () => {
  const [app, folder] = [newApp("blank"), scratch()];
  const backup = join(scratch(), "backup.db");
  assert.equal(decant(["run", app]).status, 0);
  assert.equal(decant(["backup", app, backup]).status, 0);
  sqlite(join(folder, "plain.db"), "CREATE TABLE notes (text)");
  sqlite(
    join(folder, "logged.db"),
    "CREATE TABLE visitors (id); PRAGMA journal_mode = WAL; INSERT INTO visitors VALUES (1)",
  );
  fs.writeFileSync(join(folder, "letter.txt"), "x");
  const before = filesIn(folder);
  for (const name of ["plain.db", "logged.db", "letter.txt"]) {
    const db = join(folder, name);
    for (const command of [
      ["run", app, "--db", db],
      ["migrate", app, "--db", db],
      ["restore", app, backup, "--db", db],
      ["restore", app, db],
      ["move", app, db],
    ]) {
      const { status, stderr } = decant(command);
      assert.equal(status, 1, command.join(" "));
      assert.match(stderr, /not Decant's/);
    }
  }
  assert.deepEqual(filesIn(folder), before);
});

test("only the owner reads the files, and erased text leaves them", async (t) => {
  const app = newApp("shop");
  const data = join(app, "data");
  decant(["run", app]);
  assert.equal(filesIn(data)[0].mode, 0o600);
  fs.chmodSync(join(data, "decant.db"), 0o644);
  const visitor = new Visitor((await serve(t, app)).url);
  const held = () => filesIn(data).filter(({ bytes }) => bytes.includes("xylophon")).length;
  await visitor.utter({ text: "do you sell a xylophone" });
  await visitor.ask("signIn", { email: "xylophonist@example.com" });
  assert.ok(held() > 0);
  assert.deepEqual(filesIn(data).map(({ mode }) => mode), [0o600, 0o600, 0o600]);
  await visitor.write("eraseTrail", {});
  await eventually(() => assert.equal(held(), 0));
});

test("health is 503 while the disk is full", async (t) => {
  const app = newApp("blank");
  const disk = new Disk(app);
  const { url } = await serve(t, app, disk.env);
  const health = async (status) => assert.equal((await fetch(`${url}/-/health`)).status, status);
  await health(200);
  disk.fillAfter(20_000);
  await eventually(() => health(503));
  for (let again = 0; again < 5; again++) await health(503);
  disk.free();
  await eventually(() => health(200));
});

test("restore waits for the server to stop, and leaves no old log behind", async (t) => {
  const app = newApp("shop");
  const backup = join(scratch(), "backup.db");
  const server = await serve(t, app);
  await new Visitor(server.url).write("addToCart", candle);
  assert.equal(decant(["backup", app, backup]).status, 0);
  await new Visitor(server.url).write("addToCart", candle);
  assert.match(decant(["restore", app, backup]).stderr, /in use: stop its server/);
  await server.stop("SIGKILL");

  const byHand = scratch();
  fs.cpSync(app, byHand, { recursive: true });
  fs.copyFileSync(backup, join(byHand, "data/decant.db"));
  assert.match(decant(["run", byHand]).stderr, /use decant restore/);
  assert.equal(decant(["restore", byHand, backup]).status, 0);
  assert.equal(cartLines(byHand), 1);

  const damaged = join(scratch(), "damaged.db");
  fs.writeFileSync(damaged, fs.readFileSync(backup).fill(7, 100_000, 140_000));
  assert.equal(decant(["restore", app, damaged]).status, 1);
  assert.equal(cartLines(app), 2);

  const old = /as it was is in (.*)/.exec(decant(["restore", app, backup]).stdout)[1];
  const left = filesIn(join(app, "data")).map(({ name, mode }) => [name, mode]);
  assert.deepEqual(left, [["decant.db", 0o600]]);
  assert.equal(cartLines(app), 1);
  assert.equal(decant(["restore", app, old]).status, 0);
  assert.equal(cartLines(app), 2);
});
