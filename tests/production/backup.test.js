// Backups taken while people buy, and restored as docs/operations.md says.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, realpathSync, renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { binary, decant, eventually, scratch, Visitor } from "../support/decant.js";
import { audit, Buyer, candleShop, crowd, receiptsOf, serving, UNCAPPED } from "./buying.js";
import { Disk } from "./disk.js";

function restore(app, file) {
  renameSync(join(app, "data"), join(scratch(), "data"));
  mkdirSync(join(app, "data"));
  copyFileSync(file, join(app, "data/decant.db"));
}

function openedShop() {
  const app = candleShop();
  assert.equal(decant(["run", app]).status, 0);
  return app;
}

test("a backup made under load is whole, holds each earlier order, and serves", async (t) => {
  const app = candleShop();
  const server = await serving(t, app, UNCAPPED);
  const buyers = crowd(4);
  const load = Promise.all(buyers.map((buyer) => buyer.persist(server.url)));
  const backups = [];
  while (backups.length < 3) {
    const had = receiptsOf(buyers).size;
    await eventually(() => assert.ok(receiptsOf(buyers).size > had + buyers.length));
    const backup = { file: join(scratch(), "shop.db"), promised: receiptsOf(buyers) };
    await promisify(execFile)(binary, ["backup", app, backup.file]);
    backups.push(backup);
  }
  await server.stop("SIGKILL");
  assert.deepEqual((await load).filter((error) => error.response), []);

  let orders;
  for (const { file, promised } of backups) {
    restore(app, file);
    orders = audit(app);
    for (const [name, number] of promised) assert.equal(orders.get(name), number, name);
  }
  const { url } = await serving(t, app, UNCAPPED);
  const returning = Object.assign(new Visitor(url), { cookie: buyers[0].cookie });
  assert.match((await returning.ask("orderStatus")).orderStatus.props.item.title, /^Order \d+/);
  await new Buyer(9).buy(url);
  assert.equal(audit(app).size, orders.size + 1);
});

test("a backup is synced, then named, and then its folder is synced", () => {
  const folder = realpathSync(scratch());
  const disk = new Disk(folder, { traced: true });
  const file = join(folder, "shop.db");
  assert.equal(decant(["backup", openedShop(), file], { env: disk.env }).status, 0);
  const story = [...disk.events()]
    .filter(({ path }) => !/-(journal|wal|shm)$/.test(path))
    .map(({ kind, path }) => `${kind} ${{ [folder]: "folder", [file]: "file" }[path] ?? "part"}`);
  const order = /write part,(sync \w+,)*sync part,(sync \w+,)*rename file,sync folder$/;
  assert.match(story.join(), order);
});

test("a backup that does not fit fails, and leaves no file", () => {
  const folder = scratch();
  const disk = new Disk(folder);
  disk.fillAfter(20_000);
  const failed = decant(["backup", openedShop(), join(folder, "shop.db")], { env: disk.env });
  assert.equal(failed.status, 1);
  assert.match(failed.stderr, /disk is full/);
  assert.deepEqual(readdirSync(folder), []);
});
